"""Records of play: writing one, replaying it with no screen, and its report."""

from swappilot.record.events import REPORT_FILE as REPORT_FILE  # For our own fronts; not public.
from swappilot.record.recorder import Recorder
from swappilot.record.replay import Difference, replay
from swappilot.record.report import write_report
from swappilot.record.results import Result as Result
from swappilot.record.results import log_result as log_result
from swappilot.record.results import logged_results as logged_results

__all__ = ["Difference", "Recorder", "replay", "write_report"]
