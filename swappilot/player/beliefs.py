"""The board as play has shown it to be, and the game's rules."""

from actuator import Style
from solver import Board, Cell, Move, Rules, cleared_by, standing_lines
from swappilot.player.attempt import Attempt, Verdict
from swappilot.player.counts import Counts
from swappilot.player.oddments import Oddments
from swappilot.player.proofs import Proofs
from swappilot.player.rulebook import Rulebook
from swappilot.profiles import PlayChoices, WordedRules
from vision import Reading


class Beliefs:
    def __init__(self, choices: PlayChoices, rules: WordedRules) -> None:
        self._choices, self.rulebook, self.proofs = choices, Rulebook(rules), Proofs()
        self._oddments = Oddments(self.rulebook)
        self._board: Board | None = None

    @property
    def rules(self) -> Rules:
        return self._choices.rules_with(self.rulebook.rules_to_play_by)

    @property
    def untried(self) -> frozenset[Cell]:
        return self._oddments.untried

    def begin_round(self) -> None:
        self._board = None
        self.proofs.begin_round()
        self.rulebook.begin_round()
        self._oddments.begin_round()

    def update(self, board: Board) -> None:
        if board != self._board:
            self._board, lines = board, standing_lines(board)
            self.proofs.update(board)
            self.proofs.note_clear(lines)
            if lines and not self._choices.specials:
                self._oddments.note_clear(board)

    def applied_to(self, board: Board, at_rest: Reading | None, counts: Counts, style: Style) -> Board:
        """`at_rest` is the reading, if the whole board has settled. The target game's specials are known."""
        if at_rest and not self._choices.specials:
            self.rulebook.note_counts(counts)
            self._oddments.note_settled(at_rest)
            board = self._oddments.marked(board, is_dragged=style is Style.DRAG)
        return self.proofs.corrected(board, None if counts.goal_kind else counts.goal_left)

    def note_order(self, believed: Board, move: Move) -> bool:
        """True if the move is to set off a special that may be none."""
        return not self._choices.specials and self._oddments.note_order(believed, move)

    def note_result(self, attempt: Attempt) -> bool:
        """True for such a move."""
        if attempt.verdict is Verdict.CONFIRMED:
            self.proofs.note_match(cleared_by(attempt.before, attempt.move, attempt.rules))
        return self._oddments.note_result(attempt)
