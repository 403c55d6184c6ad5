"""For a board that shows no move and is not shuffled: the game sees one, so something was misread."""

from collections.abc import Collection, Iterator, Mapping

import solver
from solver import HOLE, SPECIAL, UNKNOWN, Board, Cell, Move, Special, Swap, Tap
from swappilot.learning import Advice

# A settled board with no swap is reshuffled by most games within the first, and by any within the second.
_DEAD_S, _NO_SHUFFLE_S = 1.0, 5.0
_RARE = 3  # Pieces of a kind. So few may be another kind's in ice.


class DeadBoard:
    def __init__(self, now: float) -> None:
        self.had_move_at = now
        self.is_guessing = False
        """Whether the last move was a guess, and no swap has been taken since."""
        self.doubts_layers = False

    def note_success(self) -> None:
        self.is_guessing = self.doubts_layers = False

    def is_dead(self, now: float) -> bool:
        return self.is_guessing or now - self.had_move_at > _DEAD_S

    def is_unshuffled(self, now: float) -> bool:
        return now - self.had_move_at > _NO_SHUFFLE_S


def guesses(
    board: Board,
    lately_seen: Mapping[Cell, str],
    followed: Collection[Cell],
    advice: Advice,
    *,
    is_dragged: bool,
    doubts_layers: bool,
) -> Iterator[Move]:
    """The likeliest first. A drag presses only where it starts.

    The `followed` things are taken for no specials, but only the duds among them have been tried.
    """
    board = board.without(advice.unpressable)
    known = board.showing({cell: kind for cell, kind in lately_seen.items() if board[cell] == UNKNOWN})
    things = board.layers.drops | known.unread.difference(advice.duds if doubts_layers else followed)
    swaps = solver.possible_swaps(known) + (_onto(board, things) if is_dragged else [])
    yield from _pressing_pieces(board, swaps, is_dragged=is_dragged)
    if doubts_layers:
        yield from (Tap(cell) for cell in sorted(advice.tappable) if board[cell] in (UNKNOWN, SPECIAL))
        unread_locks = frozenset(cell for cell in board.layers.locked if known[cell] == UNKNOWN)
        swaps = (_onto(board, unread_locks) if is_dragged else []) + _despite_layers(known)
        yield from _pressing_pieces(board, swaps, is_dragged=is_dragged)


def _pressing_pieces(board: Board, swaps: list[Swap], *, is_dragged: bool) -> Iterator[Swap]:
    enough = any if is_dragged else all
    return (swap for swap in swaps if enough(board[cell] not in (UNKNOWN, HOLE) for cell in swap))


def _onto(board: Board, things: frozenset[Cell]) -> list[Swap]:
    """What is unread, or was taken for something else, may be a special. The game counts its move."""
    layers = board.layers._replace(drops=frozenset(), locked=board.layers.locked - things)
    cells = board.showing(dict.fromkeys(things, SPECIAL)).cells
    supposed = Board(cells, dict.fromkeys(things, Special.SWAP), layers)
    return [swap for swap in solver.legal_swaps(supposed) if not things.isdisjoint(swap)]


def _despite_layers(board: Board) -> list[Swap]:
    """A lock was misread, a blocker can be swapped, or a rare kind is another's."""
    bare, symbols = Board(board.without(board.layers.blockers).cells), "".join(board.cells)
    rare = (
        Cell(*divmod(at, board.cols))
        for at, it in enumerate(symbols)
        if it.isalnum() and symbols.count(it) <= _RARE
    )
    return solver.legal_swaps(bare) + solver.possible_swaps(bare) + solver.possible_swaps(bare.without(rare))
