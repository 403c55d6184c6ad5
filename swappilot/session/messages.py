"""Messages to the user's phone, through Apprise. The address holds a secret, so no text ever quotes it."""

import logging
import math
import os
import threading
from concurrent.futures import Future
from contextlib import suppress
from typing import TYPE_CHECKING, Self

from swappilot.errors import BadInputError, SwappilotError
from swappilot.profiles import Keys, store
from swappilot.session.status import State, Status, Stop
from swappilot.session.wording import status_text
from swappilot.words import short, tr

if TYPE_CHECKING:
    from apprise import Apprise

ADDRESS_VARIABLE = "SWAPPILOT_MESSAGES"
_NOTE = "message-address"
_STALLED_S = 120.0  # With no swap taken. Longer than a game's shows and advertisements.
_UNANSWERED_S = 30.0  # A user who is at the panel has answered by then.
_RETRY_S = 300.0
_LAST_MESSAGE_S = 10.0
_AT_EASE = (State.WAITING_FOR_START, State.PAUSED, State.HINTING, State.OUT_OF_LIVES)
_BY_THE_USER = (Stop.QUIT, Stop.INTERRUPTED)


def saved_address() -> str:
    """Empty if messages are off."""
    return os.environ.get(ADDRESS_VARIABLE, store.recall(_NOTE) or "").strip()


def save_address(address: str) -> None:
    store.remember(_NOTE, address.strip())
    with suppress(OSError):
        (store.home() / f"{_NOTE}.txt").chmod(0o600)


def send_test(address: str) -> None:
    if not _send(_service_at(address), "swappilot", tr("Messages will reach you here.")).result():
        raise SwappilotError(tr("The message was not delivered. Check the address and the network."))


def _service_at(address: str) -> "Apprise":
    import apprise  # It takes a second to load, and most users have no address.

    for library in ("apprise", "urllib3"):  # Their logs quote the address.
        logging.getLogger(library).setLevel(logging.CRITICAL + 1)
    service, is_known = apprise.Apprise(), False
    with suppress(Exception):  # So may its errors, which differ from service to service.
        is_known = service.add(address)
    if not is_known:
        raise BadInputError(tr("The address for messages is of no known service. Correct it, or clear it."))
    return service


def _send(service: "Apprise", title: str, body: str) -> Future[bool]:
    is_delivered = Future[bool]()

    def deliver() -> None:
        try:
            is_delivered.set_result(bool(service.notify(body=body, title=title)))
        except Exception:
            is_delivered.set_result(False)

    threading.Thread(target=deliver, name="message", daemon=True).start()
    return is_delivered


class Messenger:
    """Tells once of each stall, and of an end that the user did not ask for. Leaving it waits for that."""

    def __init__(self, address: str, keys: Keys) -> None:
        self._service, self._keys, self._status = _service_at(address), keys, Status()
        self._sent: Future[bool] | None = None
        self._progress_at = self._asked_at = math.inf
        self._told_at: float | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        if isinstance(error, Exception):
            self._tell(tr("Play has stopped with an error."))
        if self._sent:
            with suppress(TimeoutError):
                self._sent.result(_LAST_MESSAGE_S)

    @property
    def has_failed(self) -> bool:
        return self._sent is not None and self._sent.done() and not self._sent.result()

    def follow(self, status: Status, now: float, *, is_unattended: bool) -> None:
        """A user who starts each round by hand needs no telling that none has begun."""
        before, self._status = self._status, status
        if status.stopped:
            if status.stopped not in _BY_THE_USER:
                self._tell(status_text(status, self._keys))
            return
        is_at_ease = status.state in _AT_EASE or (status.state is State.NO_BOARD and not is_unattended)
        if is_at_ease or status.confirmed != before.confirmed or self._progress_at > now:
            self._progress_at, self._told_at = now, None
        self._asked_at = min(self._asked_at, now) if status.state.needs_the_user else math.inf
        is_due = now - self._progress_at >= _STALLED_S or now - self._asked_at >= _UNANSWERED_S
        if is_due and (self._told_at is None or (self.has_failed and now - self._told_at >= _RETRY_S)):
            self._told_at = now
            self._tell(status_text(status, self._keys))

    def _tell(self, text: str) -> None:
        status = self._status
        tally = tr("Rounds: {}. Won: {}. Lost: {}.").format(status.rounds, status.wins, status.losses)
        title = f"swappilot {short(status.window_title, 40)}".strip()
        self._sent = _send(self._service, title, f"{text}\n{tally}")
