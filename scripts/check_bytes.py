from kerf_scripts.check_bytes import main

raise SystemExit(main())
