"""The script that PyInstaller freezes."""

import sys

# A frozen program has no Python to start, so it starts itself to read text.
if sys.argv[1:] == ["-m", "swappilot.text_networks"]:
    from swappilot.text_networks import main as read_text

    read_text()
else:
    from swappilot.cli import main

    sys.exit(main())
