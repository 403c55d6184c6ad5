"""The loop, the guard, rounds and status. The loop wires; each part owns its own state."""

from swappilot.session.controls import Controls, Plan, Settings
from swappilot.session.live import live_session
from swappilot.session.loop import Session
from swappilot.session.messages import save_address, saved_address, send_test
from swappilot.session.status import Notice, Question, State, Status
from swappilot.session.wording import notice_text, status_text, status_words, tally_text

__all__ = [
    "Controls",
    "Notice",
    "Plan",
    "Question",
    "Session",
    "Settings",
    "State",
    "Status",
    "live_session",
    "notice_text",
    "save_address",
    "saved_address",
    "send_test",
    "status_text",
    "status_words",
    "tally_text",
]
