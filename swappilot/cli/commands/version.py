from argparse import Namespace
from importlib import metadata


def run(arguments: Namespace) -> int:
    try:
        print("swappilot", metadata.version("swappilot"))
    except metadata.PackageNotFoundError:
        print("swappilot, run from its source folder")
    return 0
