"""Two ways to play an engine: told its rules, and learning them."""

from dataclasses import replace

from actuator import Outcome
from benchmarks.arena.oracle import board_of, told_move
from benchmarks.engines.engine import Engine, State
from benchmarks.engines.other_search import Search
from solver import SPECIAL, UNKNOWN, Board, Layers, Special, Swap
from swappilot.player import Counts, Order, Player
from swappilot.profiles import PlayChoices, Timing, WordedRules
from vision import Reading

_FRAME_S, _CLEAR_S, _STALL_S = 0.05, 0.2, 30
_DROP, _BOMB = len(Special), len(Special) + 1  # As looks.


def oracle_wins(engine: Engine, state: State, search: Search) -> bool:
    refused: list[Swap] = []
    while not state.is_over and (move := told_move(state.truth, state.moves_left or None, refused, search)):
        before, state = state, engine.swap(*move)
        refused = [*refused, move] if state.truth == before.truth else []
    return state.is_won


class Learning:
    """The player of live play, on a virtual clock. It sees what vision would, if that made no mistake."""

    def __init__(self) -> None:
        self._player, self._now = Player(PlayChoices(), Timing()), 0.0

    @property
    def rules(self) -> WordedRules:
        return self._player.worded_rules

    def wins(self, engine: Engine, state: State) -> bool:
        self._now += _STALL_S
        while not state.is_over:
            self._player.counts = _counts_of(state)
            if not (order := self._watch(reading := _reading_of(state), _STALL_S, may_act=True)):
                break
            self._player.report(Outcome.DONE, self._now)
            if order.end and (state := engine.swap(order.start, order.end)).wave:
                cleared = reading.board.without([*state.wave, order.start, order.end])
                self._watch(replace(reading, board=cleared, gaps=frozenset(state.wave)), _CLEAR_S)
        self._watch(_reading_of(state), 1)
        return state.is_won

    def _watch(self, reading: Reading, seconds: float, *, may_act: bool = False) -> Order | None:
        for _ in range(round(seconds / _FRAME_S)):
            self._now += _FRAME_S
            if order := self._player.step(reading, self._now, may_act=may_act):
                return order
        return None


def _reading_of(state: State) -> Reading:
    """A special is an unknown thing or, like a bomb, an emblem on a piece. No layer shows how worn it is."""
    board = board_of(state.truth)[0]
    looks = {cell: list(Special).index(each) for cell, each in board.specials.items()}
    emblems = {cell: looks.pop(cell) for cell in board.specials if board[cell] != SPECIAL}
    rows, layers = [row.replace(SPECIAL, UNKNOWN) for row in board.cells], board.layers
    return Reading(
        Board(
            rows,
            layers=Layers(layers.blockers, layers.empty, layers.locked, layers.targets - layers.blockers),
        ),
        is_board=True,
        unknowns=looks | dict.fromkeys(layers.drops, _DROP),
        emblems=emblems | dict.fromkeys(layers.bombs, _BOMB),
    )


def _counts_of(state: State) -> Counts:
    fuses = tuple(state.truth.fuses.items())
    return Counts(
        moves_left=state.moves_left or None,
        wanted=tuple(sorted(state.truth.wanted_kinds.items())),
        may_count_moves=True,
        has_bombs=bool(fuses),
        fuses=fuses,
        bomb_looks=(_BOMB,),
    )
