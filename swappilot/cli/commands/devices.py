import json
from argparse import Namespace

from swappilot.devices import SWITCH_ADB_ON, attached_devices
from swappilot.words import printable


def run(arguments: Namespace) -> int:
    devices = attached_devices()
    if arguments.json:
        print(json.dumps({"devices": [device._asdict() | {"fix": device.fix} for device in devices]}))
        return 0
    for device in devices:
        trouble = f"  It is {device.state}. {device.fix}" if device.fix else ""
        print(printable(f"{device.serial}  {device.name}{trouble}"))
    if not devices:
        print(f"No device was found. {SWITCH_ADB_ON}")
    return 0
