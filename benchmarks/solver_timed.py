"""`plan_moves` against the clock of the practice game, told the board, with no vision and no real hand."""

import time
from collections import deque
from typing import NamedTuple

import solver
from solver import UNKNOWN, Board, Cell, Move, Special
from swappilot.practice import Game, Options, Tally

_STEP_S = 0.02


class Player(NamedTuple):
    strategy: str
    forecasts: bool = False
    gesture_s: float = 0.04
    seeing_s: float = 0.04  # from a piece's landing until the player takes it to be at rest


def play_round(options: Options, player: Player, call_times_s: list[float]) -> Tally:
    """One round on a virtual clock. The processor time of each decision is added to `call_times_s`."""
    game, forecast, now = Game(options), solver.Forecast(), 0.0
    lately_moving: deque[set[Cell]] = deque(maxlen=round(player.seeing_s / _STEP_S) + 1)
    promised_until: dict[Cell, float] = {}
    in_hand: tuple[Move, float] | None = None
    last_board = None
    while not game.over:
        if in_hand and now >= in_hand[1] - _STEP_S / 2:
            _make(game, in_hand[0])
            in_hand = None
        seen = Board(game.resting(), {Cell(*spot): Special(power) for spot, power in game.specials().items()})
        lately_moving.append(_unknown_cells(seen))
        promised = [cell for cell, until in promised_until.items() if now < until]
        board = seen.without(solver.with_cells_above(set(promised).union(*lately_moving)))
        if in_hand is None and board != last_board:
            last_board, began_s = board, time.process_time()
            expected = forecast.update(board) if player.forecasts else None
            plan = solver.plan_moves(board, player.strategy, specials=options.specials, expected=expected)
            if plan:
                call_times_s.append(time.process_time() - began_s)
                forecast.note(plan[0])
                in_hand = plan[0], now + player.gesture_s
                until = in_hand[1] + options.swap_s + _STEP_S
                promised_until |= dict.fromkeys([*plan[0], *solver.cleared_by(board, plan[0])], until)
                if not player.gesture_s:
                    continue
        now += _STEP_S
        game.advance(now)
    return game.tally


def _make(game: Game, move: Move) -> None:
    game.press(*game.layout.centre(move[0]))
    game.release(*game.layout.centre(move[-1]))


def _unknown_cells(board: Board) -> set[Cell]:
    return {
        Cell(row, col)
        for row, symbols in enumerate(board.cells)
        for col, symbol in enumerate(symbols)
        if symbol == UNKNOWN
    }
