import sys

from swappilot.practice.window import main

sys.exit(main())
