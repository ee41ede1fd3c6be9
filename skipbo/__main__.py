import sys

from skipbo.cli import main

sys.exit(main())
