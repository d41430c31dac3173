from companion.app.launch import main

raise SystemExit(main())
