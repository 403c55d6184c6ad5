import sys

from swappilot.cli import main

sys.exit(main())
