"""Records of play: writing one, replaying it with no screen, and its report."""

# Those that are not in __all__ are for our own fronts.
from swappilot.record.events import EVENTS_FILE as EVENTS_FILE
from swappilot.record.events import HEADING as HEADING
from swappilot.record.events import PROFILE_FILE as PROFILE_FILE
from swappilot.record.events import REPORT_FILE as REPORT_FILE
from swappilot.record.events import Event as Event
from swappilot.record.events import event_line as event_line
from swappilot.record.events import read_events as read_events
from swappilot.record.recorder import Recorder
from swappilot.record.replay import Difference, replay
from swappilot.record.replay import attempts_in as attempts_in
from swappilot.record.report import write_report
from swappilot.record.results import Result as Result
from swappilot.record.results import Totals as Totals
from swappilot.record.results import log_result as log_result
from swappilot.record.results import log_size as log_size
from swappilot.record.results import logged_results as logged_results
from swappilot.record.results import minutes_text as minutes_text
from swappilot.record.results import swaps_per_minute as swaps_per_minute
from swappilot.record.results import totals_by as totals_by

__all__ = ["Difference", "Recorder", "replay", "write_report"]
