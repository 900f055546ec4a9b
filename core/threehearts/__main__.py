from threehearts.cli import main

raise SystemExit(main())
