"""The script that PyInstaller freezes."""

import sys

from swappilot.cli import main

sys.exit(main())
