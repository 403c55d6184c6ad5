"""The script that PyInstaller freezes."""

import sys

# A frozen program has no Python to start, so it starts itself to read text.
if sys.argv[1:-1] == ["-P", "-m", "swappilot.ocr.server"]:
    from swappilot.ocr.server import serve

    serve(sys.argv[-1])
else:
    from swappilot.cli import main

    sys.exit(main())
