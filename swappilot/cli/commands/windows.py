import json
from argparse import Namespace

from swappilot.devices import describe, open_desktop


def run(arguments: Namespace) -> int:
    with open_desktop() as device:
        desktop = device.desktop
        found = [
            (window, desktop.client_rect(window.handle), desktop.is_showing(window.handle))
            for window in desktop.windows()
        ]
    if arguments.json:
        listed = [
            {
                "title": window.title,
                "program": window.program,
                "emulator": window.emulator,
                "region": client if is_showing else None,
            }
            for window, client, is_showing in found
        ]
        print(json.dumps({"windows": listed}))
        return 0
    for window, client, is_showing in found:
        print(f"{describe(window)}  {','.join(map(str, client)) if client and is_showing else 'minimised'}")
    if not found:
        print("No window is open.")
    return 0
