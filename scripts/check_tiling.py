from kerf_scripts.check_tiling import main

raise SystemExit(main())
