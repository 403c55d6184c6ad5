"""Going from round to round by the buttons that the user taught, and counting the lives that it costs."""

from collections import Counter
from dataclasses import dataclass
from functools import partial

from actuator import Gesture, Outcome, Style
from capture import Rect
from swappilot.calibration import ButtonFinder
from swappilot.devices import Clock
from swappilot.errors import BadInputError
from swappilot.profiles import Button, Ending
from swappilot.session.controls import Settings
from swappilot.session.guard import Guard
from swappilot.session.mouse import SharedMouse
from swappilot.session.scorer import ROUND_OVER_S, Scorer
from swappilot.session.status import Notice, Progress, Stop
from swappilot.session.view import BoardView

# It must have stayed in one place this long, so that it isn't pressed as it slides in.
_STEADY_S = 0.4
# Longer than a level's closing show.
_UNKNOWN_SCREEN_S = 15.0
# A story may need its "skip" several times. More is a circle, such as an offer of lives.
_MOST_PRESSES = 5
# Slow enough for any game's buttons.
_CLICK = Gesture(Style.CLICKS, 0.2)


@dataclass
class Rounds:
    """Presses buttons only between a round that was played and the next board."""

    settings: Settings
    clock: Clock
    view: BoardView
    guard: Guard
    mouse: SharedMouse
    progress: Progress
    scorer: Scorer

    def __post_init__(self) -> None:
        if not self._finders() and (self.settings.rounds or 1) > 1:
            raise BadInputError(
                "more than one round needs the buttons that lead to the next. When a round has ended, teach "
                "each in the panel, or with `swappilot calibrate --again-button` or `--button NAME`."
            )
        self.is_lost = False
        """Whether the screen has long shown neither a board nor a button that may be pressed."""
        self._ended = self._losses = self._swaps_before = 0
        self._is_between = self._has_ending = False
        self._presses = Counter[str]()
        self._just_pressed: set[str] = set()  # Until they have gone.
        self._seen: tuple[str, Rect] | None = None
        self._seen_since = self._pressed_at = 0.0

    def note_board(self) -> None:
        if self._presses or self.progress.status.confirmed > self._swaps_before:
            self._is_between = False
        self._seen, self.is_lost = None, False

    def go_on(self, gone_s: float) -> Stop | None:
        """Call while no board shows."""
        has_played = self.progress.status.confirmed > self._swaps_before
        if not (has_played or self._is_between):
            return None
        if not (finders := self._finders()):
            return Stop.ROUNDS if gone_s > ROUND_OVER_S else None
        shown, now = self._steady_button(finders), self.clock.now()
        self.is_lost = shown is None and min(gone_s, now - self._pressed_at) > _UNKNOWN_SCREEN_S
        if shown is None or gone_s < _STEADY_S:
            return Stop.ROUNDS if self.is_lost and self._ended + has_played == self.settings.rounds else None
        finder, place = shown
        self._note_ending(finder.button, has_played)
        if self._ended >= (self.settings.rounds or 0):
            return Stop.ROUNDS
        if self._losses >= self.settings.losses:
            return Stop.LOSSES
        point = place.left + place.width // 2, place.top + place.height // 2
        if self.mouse.is_free and self.view.window.owns(*point):
            allows = partial(self.guard.allows_on_button, find_button=partial(self._find_anew, finder))
            self.mouse.begin(_CLICK, [point], allows, partial(self._count_press, finder.button.name))
        return None

    def _finders(self) -> list[ButtonFinder]:
        profile = self.view.game.profile
        return [ButtonFinder(button) for button in profile.buttons] if profile else []

    def _steady_button(self, finders: list[ButtonFinder]) -> tuple[ButtonFinder, Rect] | None:
        """Of several that show, the one that was taught first."""
        frame, now = self.view.whole_window(), self.clock.now()
        shown = [(finder, place) for finder in finders if frame and (place := finder.find(frame))]
        self._just_pressed &= {finder.button.name for finder, _ in shown}
        for finder, place in shown:
            name = finder.button.name
            if self._is_between and (name in self._just_pressed or self._presses[name] >= _MOST_PRESSES):
                continue
            if self._seen is None or self._seen[0] != name or not _share_a_place(place, self._seen[1]):
                self._seen, self._seen_since = (name, place), now
            return (finder, place) if now - self._seen_since >= _STEADY_S else None
        self._seen = None
        return None

    def _note_ending(self, button: Button, has_played: bool) -> None:
        self.scorer.note_ending(button.means)
        if has_played:
            self._ended, self._swaps_before = self._ended + 1, self.progress.status.confirmed
            self._is_between, self._has_ending, self._presses = True, False, Counter()
        if button.means and not self._has_ending:
            self._has_ending, self._losses = True, self._losses + (button.means is Ending.LOST)
            self.progress.notify(Notice.WON if button.means is Ending.WON else Notice.LOST, str(self._ended))

    def _find_anew(self, finder: ButtonFinder) -> Rect | None:
        frame = self.view.whole_window()
        return finder.find(frame) if frame else None

    def _count_press(self, name: str, outcome: Outcome) -> None:
        if outcome in (Outcome.DONE, Outcome.CUT_SHORT):
            self._presses[name] += 1
            self._just_pressed.add(name)
            self._seen, self._pressed_at = None, self.clock.now()
            self.progress.notify(Notice.PRESSED, name)


def _share_a_place(one: Rect, other: Rect) -> bool:
    return abs(one.left - other.left) + abs(one.top - other.top) <= one.height // 8
