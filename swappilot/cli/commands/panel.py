from argparse import Namespace

import actuator
import capture
from swappilot.errors import BadInputError


def run(arguments: Namespace) -> int:
    if not capture.has_display():
        raise BadInputError(
            "there is no display to open the control panel on. Run it on a desktop, "
            "or try `swappilot demo` or `swappilot --help` here."
        )
    from swappilot.gui.panel import run_panel

    actuator.release_on_termination()
    return run_panel()
