"""Records of play: writing one, replaying it with no screen, and its report."""

from .recorder import Recorder
from .replay import Difference, replay
from .report import write_report

__all__ = ["Difference", "Recorder", "replay", "write_report"]
