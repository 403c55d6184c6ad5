"""The limit: the same player, told the board by the game itself, with no vision and no lag."""

from actuator import Hand
from solver import UNKNOWN, Board, Cell, Special
from swappilot.clock import VirtualClock
from swappilot.player import Player
from swappilot.practice import Game, Options, Tally
from swappilot.profile import Pace, PlayChoices, Timing
from vision import Reading

_STEP_S = 0.004
_SHORTEST = Timing(hold_s=0.004, rest_s=0)


def true_reading(game: Game) -> Reading:
    cells = game.resting()
    specials = {Cell(*spot): Special(power) for spot, power in game.specials().items()}
    unrest = frozenset(
        Cell(row, col)
        for row, line in enumerate(cells)
        for col, symbol in enumerate(line)
        if symbol == UNKNOWN
    )
    return Reading(Board(cells, specials), is_board=not game.over, moving=unrest)


class _GamePointer:
    def __init__(self, game: Game) -> None:
        self._game, self._at = game, (1, 1)

    def position(self) -> tuple[int, int]:
        return self._at

    def move(self, x: int, y: int) -> None:
        self._at = x, y
        self._game.move(x, y)

    def press(self) -> None:
        self._game.press(*self._at)

    def release(self) -> None:
        self._game.release(*self._at)

    def in_fail_safe_corner(self) -> bool:
        return False


def play_told(options: Options, player: Player | None = None) -> Tally:
    """One round on a virtual clock."""
    game, clock = Game(options), VirtualClock()
    player = player or Player(PlayChoices(pace=Pace.FAST, specials=options.specials), _SHORTEST)
    hand = Hand(_GamePointer(game), lambda _: True, clock.now)
    while not game.over:
        if order := player.step(true_reading(game), clock.now()):
            points = [game.layout.centre(cell) for cell in (order.start, order.end) if cell]
            hand.begin(order.gesture.steps(*points))
        if outcome := hand.advance():
            player.report(outcome, clock.now())
        clock.sleep(_STEP_S)
        game.advance(clock.now())
    return game.tally
