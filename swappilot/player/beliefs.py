"""The board as play has shown it to be, and the game's rules."""

from actuator import Style
from solver import SPECIAL, TARGET_RULES, Board, Cell, Move, Rules, SetOff, cleared_by, standing_lines
from swappilot.player.attempt import Attempt, Verdict
from swappilot.player.counts import Counts
from swappilot.player.oddments import Oddments
from swappilot.player.proofs import Proofs
from swappilot.player.rulebook import Rulebook
from swappilot.profiles import PlayChoices, WordedRules
from vision import Reading


class Beliefs:
    def __init__(
        self,
        choices: PlayChoices,
        rules: WordedRules,
        chosen: frozenset[str] = frozenset(),
        doubted_blockers: frozenset[str] = frozenset(),
    ) -> None:
        self._choices, self._given, self.proofs = choices, rules, Proofs(doubted_blockers)
        fixed = frozenset(key for key, _ in rules if choices.specials or f"rules.{key}" in chosen)
        self.rulebook = Rulebook(choices.rules_with(rules, chosen), fixed)
        # 天天爱消除's specials are in its palette. Any other that the user has named must be watched for.
        self._knows_specials = choices.specials and self.rulebook.rules.leaves == TARGET_RULES.leaves
        self._oddments = Oddments(self.rulebook)
        self._board: Board | None = None

    @property
    def rules(self) -> Rules:
        return self.rulebook.rules_to_play_by

    @property
    def learned_rules(self) -> WordedRules:
        return self._given if self._choices.specials else self.rulebook.worded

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
            if lines and not self._knows_specials:
                self._oddments.note_clear(board)

    def applied_to(self, board: Board, at_rest: Reading | None, counts: Counts, style: Style) -> Board:
        """`at_rest` is the reading, if the whole board has settled."""
        if self._choices.specials and not self._knows_specials:
            board = _with_corrected_specials(board, self.rulebook.rules)
        if at_rest and not self._knows_specials:
            self.rulebook.note_counts(counts)
            self._oddments.note_settled(at_rest)
            board = self._oddments.marked(board, is_dragged=style is Style.DRAG)
        return self.proofs.corrected(board, None if counts.goal_kind else counts.goal_left)

    def note_order(self, believed: Board, move: Move) -> bool:
        """True if the move is to set off a special that may be none."""
        return not self._knows_specials and self._oddments.note_order(believed, move)

    def note_result(self, attempt: Attempt) -> bool:
        """True for such a move."""
        if attempt.verdict is Verdict.CONFIRMED:
            self.proofs.note_match(cleared_by(attempt.before, attempt.move, attempt.rules))
            self.proofs.note_taken(attempt.kind)
        return self._oddments.note_result(attempt)


def _with_corrected_specials(board: Board, rules: Rules) -> Board:
    """What 天天爱消除's palette shows of a match's special, as the user says that it works."""
    said = {usual: rules.leaves.get(match, usual) for match, usual in TARGET_RULES.leaves.items()}
    specials = {cell: said.get(special, special) for cell, special in board.specials.items()}
    kindless = {cell for cell, special in specials.items() if special.set_off is not SetOff.MATCHED}
    # One that is to be matched needs a kind, which a look without one cannot give.
    specials |= {cell: board.specials[cell] for cell in specials.keys() - kindless if board[cell] == SPECIAL}
    return Board(board.showing(dict.fromkeys(kindless, SPECIAL)).cells, specials, board.layers)
