from kerf_scripts.update_rules_doc import main

raise SystemExit(main())
