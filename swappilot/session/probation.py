"""A picture proposes a board, and play proves it. Until then it gets a few presses, and nothing is saved."""

import math
from collections import Counter, deque
from dataclasses import dataclass, field

from solver import HOLE, UNKNOWN, Board, Cell
from swappilot.devices import Sight
from swappilot.player import Attempt, Verdict
from vision import Grid, Reading

MOST_PRESSES = 4
# When the next trial is due, from the first, by the presses spent. They are spread to outlast a countdown.
_DUE_S, _DUE_WITH_A_KNOWN_GESTURE_S = (0, 3.3, 4.5, 6.5), (0, 2, 4.3, 9)
_GIVE_UP_S, _GIVE_UP_IN_A_GAME_S = 15.0, 40.0
# A change that begins and ends this soon after a press, as when a page turns, is that press's doing.
_ANSWER_BEGINS_S, _ANSWER_ENDS_S = 0.7, 3.0
_EFFECT_S = 1.0  # An effect may hide a board for so long, while its pieces go on falling.
_SCENERY_S = 20.0  # No banner stays for so long.
_DEALING_S = 1.5  # Pieces that are still coming down cannot be read.
_LEAST_CLEAR, _LEAST_PROOF = 3, 2  # In cells.
_ALL_AT_ONCE = 0.6  # Of the pieces. Parts another screen from one frame of a cascade.
# Of the pairs of like pieces, the share that stay alike. By chance it is a quarter at most.
_SAME_DEAL, _ENOUGH_PAIRS = 0.5, 15
_SAME_PITCH = 0.05
_ITS_OWN = 0.6  # Of a board's pieces. Parts a level with new things in it from goods of like colours.
_MOST_REFUSALS = 8  # Swaps that go back, as on locks that were not seen, and so count as no trial.
_REMEMBERED = 8


@dataclass
class _Trial:
    """Of one board."""

    tried: Sight | None = None  # As it was at the last press.
    presses: int = 0
    first_at: float = math.inf
    pressed_at: float = -math.inf
    seen_at: float = -math.inf
    was_ignored: bool = False
    refusals: int = 0
    has_gaps: bool = False
    replaced: set[Cell] = field(default_factory=set)  # Where other known pieces have shown since.
    confirmed: list[Attempt] = field(default_factory=list)


class Probation:
    """Each board that shows is unproved, unless it is the proved one come back."""

    def __init__(self) -> None:
        self.is_proved = False
        self.has_a_game = False
        """Whether a board has been proved since the user asked for play."""
        self.boards = 0
        """Goes up with each other board."""
        self._was_away = self._is_foreign = False
        self._shown_at = -math.inf
        self._last: Sight | None = None
        self._played: Sight | None = None
        self._trial, self._past = _Trial(), deque[_Trial](maxlen=_REMEMBERED)

    def start(self) -> None:
        """The user asks for play, and so for another trial."""
        self.has_a_game, self._trial, self._is_foreign = False, _Trial(), False
        self._past.clear()

    @property
    def is_spent(self) -> bool:
        return not self.is_proved and self._trial.presses >= MOST_PRESSES

    @property
    def is_left_alone(self) -> bool:
        has_been_dealt = self._last is not None and self._last.frame.at - self._shown_at > _DEALING_S
        return self.is_spent or (self._is_foreign and has_been_dealt and not self.is_proved)

    @property
    def unvouched(self) -> list[Attempt]:
        """The swaps that seem to have been taken, and wait for the proof."""
        return self._trial.confirmed

    def has_given_up(self, now: float) -> bool:
        patience_s = _GIVE_UP_IN_A_GAME_S if self.has_a_game else _GIVE_UP_S
        return self.is_spent and now - self._trial.first_at >= patience_s and not self._is_hindered

    @property
    def _is_hindered(self) -> bool:
        """Whether the screen gives the game a reason not to listen."""
        return self._last is not None and (self._last.reading.is_dim or len(self._last.reading.covered) > 1)

    def is_due(self, now: float, *, knows_the_gesture: bool) -> bool:
        """Whether a gesture may begin."""
        trial = self._trial
        if self.is_proved or self.is_spent or self._is_foreign or self._last is None:
            return self.is_proved
        if trial.confirmed and now - trial.pressed_at < _ANSWER_ENDS_S:
            return False  # Its proof may be on the way.
        # The last are kept for when the game should be listening; but what seems a cover may be scenery.
        if trial.presses >= MOST_PRESSES - 2 and self._is_hindered and now - trial.pressed_at < _SCENERY_S:
            return False
        due_s = (_DUE_WITH_A_KNOWN_GESTURE_S if knows_the_gesture else _DUE_S)[trial.presses]
        return not trial.was_ignored or now - trial.first_at >= due_s

    def spend(self, presses: int, now: float) -> bool:
        """As a gesture begins. One for which too few are left is refused, and ends the trial."""
        trial = self._trial
        if self.is_proved:
            return True
        if trial.presses + presses > MOST_PRESSES:
            trial.presses = MOST_PRESSES
            return False
        trial.presses, trial.first_at = trial.presses + presses, min(trial.first_at, now)
        trial.tried, trial.pressed_at, trial.seen_at, trial.was_ignored = self._last, now, now, False
        return True

    def note_gesture(self, unspent: int, now: float) -> None:
        """As it ends."""
        self._trial.presses, self._trial.pressed_at = max(0, self._trial.presses - unspent), now

    def vouch_for(self, attempts: list[Attempt], sight: Sight) -> list[Attempt]:
        """The swaps that the game has taken. A pop-up can pass for one, so they wait here for the proof."""
        trial = self._trial
        trial.confirmed += [each for each in attempts if each.verdict is Verdict.CONFIRMED]
        if not self.is_proved:
            trial.was_ignored |= trial.presses > 0 and any(
                each.verdict is Verdict.IGNORED for each in attempts
            )
            if any(each.went_back for each in attempts) and trial.refusals < _MOST_REFUSALS:
                trial.presses, trial.first_at, trial.refusals = 0, math.inf, trial.refusals + 1
            if not any(_has_cleared(each, trial.replaced, sight.reading.board) for each in trial.confirmed):
                return []
            self.is_proved = True
        self.has_a_game |= bool(trial.confirmed)
        taken, trial.confirmed = trial.confirmed, []
        return taken

    def note_no_board(self) -> None:
        self._was_away = True

    def note_board(self, sight: Sight) -> None:
        last, self._last = self._last, sight
        is_back, self._was_away = self._was_away or last is None or last.grid != sight.grid, False
        if self.is_proved:
            assert last is not None
            if (is_back or _has_jumped(last.reading.board, sight.reading.board)) and not _goes_on(
                last, sight
            ):
                self.is_proved, self._played = False, last
                self._begin(_Trial(), sight)
        elif is_back or last is None or last.reading.board != sight.reading.board:
            self._follow(sight, is_back)
        elif self._trial.tried and self._trial.seen_at >= last.frame.at:
            self._trial.seen_at = sight.frame.at

    def _follow(self, sight: Sight, is_back: bool) -> None:
        trial, board = self._trial, sight.reading.board
        if trial.tried is None:
            self.is_proved = bool(self._played and _is_same_deal(self._played, sight))
            self._is_foreign = (
                self.has_a_game and not _is_mostly_known(board) and (is_back or self._is_foreign)
            )
            self._is_foreign &= len(sight.reading.fallen) < _LEAST_CLEAR
            return
        is_same = _is_same_deal(trial.tried, sight)
        if is_same:
            trial.seen_at = sight.frame.at
        is_moved = is_same and (trial.tried.grid.rows, trial.tried.grid.cols) == (board.rows, board.cols)
        if trial.tried.grid == sight.grid or is_moved:
            # A pop-up's edge may be misread, but a cover elsewhere, such as ice, hides no proof.
            doubted = _with_neighbours(sight.reading.covered)
            trial.replaced |= _replaced(trial.tried.reading.board, board) - doubted
            trial.has_gaps |= len(sight.reading.gaps - trial.tried.reading.gaps - doubted) >= _LEAST_PROOF
        if is_same and trial.has_gaps and len(trial.replaced) >= _LEAST_CLEAR:
            # Pieces have fallen, for a swap of the user's or one that was answered late.
            trial.presses, trial.first_at, trial.has_gaps = 0, math.inf, False
            trial.was_ignored = False
        elif is_same is False or (is_same is None and trial.tried.grid != sight.grid):
            self._turn_to(sight, trial.tried)

    def _turn_to(self, sight: Sight, tried: Sight) -> None:
        trial = self._trial
        is_prompt = trial.seen_at - trial.pressed_at < _ANSWER_BEGINS_S
        is_prompt &= sight.frame.at - trial.pressed_at < _ANSWER_ENDS_S
        has_its_lines = tried.grid.rows == sight.grid.rows or tried.grid.cols == sight.grid.cols
        if is_prompt and has_its_lines and _has_its_pitch(tried, sight):
            trial.tried, trial.replaced, trial.has_gaps = sight, set(), False
            return
        earlier = next((each for each in self._past if each.tried and _is_same_deal(each.tried, sight)), None)
        self._past.append(trial)
        self._begin(earlier or _Trial(), sight)

    def _begin(self, trial: _Trial, sight: Sight) -> None:
        self._trial, self.boards, self._shown_at = trial, self.boards + 1, sight.frame.at
        self._is_foreign = self.has_a_game and not _is_mostly_known(sight.reading.board)


def _has_cleared(attempt: Attempt, replaced: set[Cell], board: Board) -> bool:
    """Other pieces came where the swap should bring them, and the rest stayed, as on no page that turns."""
    if (board.rows, board.cols) != (attempt.before.rows, attempt.before.cols):
        return False
    disturbed, before = attempt.disturbed, _pieces(attempt.before)
    stayed = [board[cell] == kind for cell, kind in before.items() if cell not in disturbed]
    return len(replaced & disturbed) >= _LEAST_PROOF and sum(stayed) >= _SAME_DEAL * len(stayed)


def _pieces(board: Board) -> dict[Cell, str]:
    return {
        Cell(row, col): symbol
        for row, symbols in enumerate(board.cells)
        for col, symbol in enumerate(symbols)
        if symbol not in (UNKNOWN, HOLE)
    }


def _replaced(before: Board, now: Board) -> set[Cell]:
    return {cell for cell, kind in _pieces(before).items() if now[cell] not in (kind, UNKNOWN, HOLE)}


def _with_neighbours(cells: frozenset[Cell]) -> set[Cell]:
    return {
        Cell(row + down, col + across) for row, col in cells for down in (-1, 0, 1) for across in (-1, 0, 1)
    }


def _is_mostly_known(board: Board) -> bool:
    pieces = len(_pieces(board))
    return pieces >= _ITS_OWN * (pieces + len(board.unread))


def _has_jumped(before: Board, now: Board) -> bool:
    if before is now:
        return False
    pairs = zip("".join(before.cells), "".join(now.cells), strict=True)
    changed = [one != other for one, other in pairs if one not in (UNKNOWN, HOLE)]
    return sum(changed) > _ALL_AT_ONCE * max(len(changed), _ENOUGH_PAIRS)


def _goes_on(last: Sight, sight: Sight) -> bool:
    is_brief = last.grid == sight.grid and sight.frame.at - last.frame.at < _EFFECT_S
    return (is_brief and len(sight.reading.gaps) >= _LEAST_CLEAR) or bool(_is_same_deal(last, sight))


def _has_its_pitch(one: Sight, other: Sight) -> bool:
    pitches = (each.grid.width / each.grid.cols for each in (one, other))
    return math.isclose(*pitches, rel_tol=_SAME_PITCH)


def _is_same_deal(one: Sight, other: Sight) -> bool | None:
    """By which pieces are alike, since their letters may have been learned anew. None if too few show."""
    # With as many rows and columns, it may have been moved or resized.
    has_its_shape = (one.grid.rows, one.grid.cols) == (other.grid.rows, other.grid.cols)
    if not (has_its_shape or _has_its_pitch(one, other)):
        return False
    grid = one.grid if has_its_shape else other.grid
    later = _pieces(other.reading.board)
    as_it_lay = _stay_alike(_pieces(one.reading.board), one.grid, later, grid)
    if not as_it_lay and _stay_alike(_fallen(one.reading), one.grid, later, grid):
        return True
    return as_it_lay


def _fallen(reading: Reading) -> dict[Cell, str]:
    """Where its pieces will lie once what is being cleared has gone. A blast below moves them all."""
    going = reading.board.unread.union(reading.board.layers.empty) - reading.unknowns.keys()
    return {
        Cell(row + sum(it.col == col and it.row > row for it in going), col): kind
        for (row, col), kind in _pieces(reading.board).items()
    }


def _stay_alike(pieces: dict[Cell, str], theirs: Grid, later: dict[Cell, str], grid: Grid) -> bool | None:
    both = Counter[tuple[str, str]]()
    for cell, kind in pieces.items():
        x, y = theirs.centre(cell)
        there = Cell((y - grid.top) * grid.rows // grid.height, (x - grid.left) * grid.cols // grid.width)
        if there in later:
            both[kind, later[there]] += 1
    kinds = Counter(kind for kind, _ in both.elements())
    were, are = (sum(math.comb(count, 2) for count in each.values()) for each in (kinds, both))
    return are > _SAME_DEAL * were if were >= _ENOUGH_PAIRS else None
