#!/usr/bin/env python3
from kerf_scripts.check_runner import main

raise SystemExit(main())
