from kerf_scripts.check_corpus import main

raise SystemExit(main())
