"""Whether a piece may be swapped with a thing to bring down, or with a blocker. A refusal costs no move."""

from collections import Counter

from solver import Board, Footing, Move, Rules

_MOST_LEAD = 2  # So that another level's, which stay put, are soon found out.


class Movables:
    def __init__(self) -> None:
        self._leads = Counter[str]()  # Swaps taken over those refused, by the name of the layer.

    def begin_level(self) -> None:
        self._leads = +self._leads

    def allowed_in(self, rules: Rules, board: Board) -> Rules:
        """A blocker that falls is nearly always free to move, and one that holds nearly never."""
        blockers_move = self._leads["blockers"] + (rules.blocker_footing == Footing.FALLING) > 0
        return rules._replace(
            drops_move=bool(board.layers.drops) and self._leads["drops"] >= 0,
            blockers_move=bool(board.layers.blockers) and blockers_move,
        )

    def note(self, layer: str, *, is_taken: bool) -> None:
        self._leads[layer] = min(_MOST_LEAD, self._leads[layer] + (1 if is_taken else -1))


def layer_moved_by(move: Move, board: Board) -> str | None:
    return next((it for it in ("drops", "blockers") if not getattr(board.layers, it).isdisjoint(move)), None)
