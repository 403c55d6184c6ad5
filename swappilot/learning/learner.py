"""Keeps a record of each move, learns from it, and gives the board as play has shown it to be."""

from collections.abc import Mapping, Set
from dataclasses import dataclass

import solver
from solver import SPECIAL, TARGET_RULES, UNKNOWN, Board, Bonuses, Cell, Move, Rules, SetOff, Swap, Tap
from swappilot.learning.advice import Advice, is_taken_anyway, squares_under
from swappilot.learning.belief import SURE
from swappilot.learning.bombs import Bombs, with_bombs
from swappilot.learning.counts import Counts
from swappilot.learning.level import LevelLearner
from swappilot.learning.movables import Movables, layer_moved_by
from swappilot.learning.records import MoveRecord
from swappilot.learning.rules import RuleLearner
from swappilot.learning.sorts import Sorts, Thing
from swappilot.learning.specials import Specials, without_neighbours
from swappilot.learning.things import Marked, Supposed, Things
from swappilot.profiles import PlayChoices, WordedRules
from vision import Origin, Track, Tracker

_MOST_PENDING = 16
_ALL_MOVE = Rules(drops_move=True, blockers_move=True)


@dataclass
class _Move:
    """From its order until the board next rests."""

    before: Board
    move: Move
    rules: Rules
    tracks: dict[Cell, Track]
    tried: dict[Cell, int]
    """The looks of the supposed specials that it is to set off."""
    is_a_pair: bool
    is_a_square: bool
    """And no line."""
    supposed: dict[Cell, Supposed]
    """The things that it matches as kinds which they may not be."""
    displaced: list[Supposed]
    """Those that it only moves, though they may be held."""
    is_taken: bool = False
    is_a_long_match: bool = False

    @property
    def moved_layer(self) -> str | None:
        return layer_moved_by(self.move, self.before)

    @property
    def is_a_trial(self) -> bool:
        things = self.supposed or self.displaced or self.moved_layer
        return bool(self.tried or self.is_a_pair or self.is_a_square or things)


class Learner:
    def __init__(
        self,
        choices: PlayChoices,
        rules: WordedRules,
        chosen: frozenset[str] = frozenset(),
        doubted_blockers: frozenset[str] = frozenset(),
    ) -> None:
        """The last two are as in a `Profile`."""
        self._given, self._prior = rules, choices.rules_with(rules)
        fixed = frozenset(name for key, name in WordedRules.NAMES.items() if f"rules.{key}" in chosen)
        self._rules, self._has_its_palette = RuleLearner(self._prior.known, fixed), choices.specials
        self._sorts, self._things, self._bombs, self._movables = Sorts(), Things(), Bombs(), Movables()
        self._specials, self.level = Specials(self._rules, self._sorts), LevelLearner(doubted_blockers)
        self._moves: list[_Move] = []
        self._bonuses = Bonuses()
        self._orders, self._tracks = 0, dict[Cell, Track]()
        self._supposed: dict[Cell, Supposed] = {}
        self.advice = Advice()
        """For the last believed board."""

    @property
    def rules(self) -> Rules:
        return self._rules.rules_to_play_by._replace(bonuses=self._bonuses)

    @property
    def worded_rules(self) -> WordedRules:
        """The profile's, with what has been learned since."""
        learned = WordedRules.of_known(self._rules.known)
        return self._given.model_copy(
            update={key: words for key, words in learned if words != getattr(self._prior, key)}
        )

    def begin_level(self, tracker: Tracker) -> None:
        self._tracker, self._moves, self._orders = tracker, [], 0
        self._rules.begin_level()
        self._sorts.begin_level()
        self._specials.begin_level()
        self._things.begin_level(tracker)
        self._bombs.begin_level()
        self._movables.begin_level()
        self.level.begin(tracker)

    def note_tracks(self, tracks: list[Track]) -> None:
        for track in tracks:
            match = self._sorts.note(track, is_after_one_move=self._orders < 2)
            if match and track.seen.kind == UNKNOWN and not track.moves:
                self._rules.note_kindless(match)

    def note_rest(self, board: Board, counts: Counts) -> None:
        """Call when a move is to be chosen on a board at rest."""
        self._rules.is_hopeful = counts.moves_left is not None
        if counts.combos is not None:
            self._rules.weigh("combos", {counts.combos: SURE})
        if (
            self._orders == len(self._moves) == 1
            and self._moves[0].is_taken
            and not self._moves[0].moved_layer
        ):
            self._study(self._moves[0], board)
        self._rules.note_rest(board)
        self._moves, self._orders = [], 0

    def believed(
        self,
        board: Board,
        unusable: Set[Cell],
        counts: Counts,
        now: float,
        *,
        is_dragged: bool,
        is_racing: bool,
    ) -> Board:
        self._bonuses = counts.bonuses or self._bonuses
        if self._has_its_palette:
            board = _with_corrected_specials(board, self._rules.rules)
        self._tracks = {cell: each for cell, each in self._tracker.odd_tracks.items() if cell not in unusable}
        things = self._sorts.things_among(self._tracks, self._tracker.reading.grains)
        names: dict[Cell, str] = {}
        if not is_racing:
            names = self._things.names(board, things, now, is_dragged=is_dragged, has_bombs=counts.has_bombs)
        fuses = self._bombs.fuses(board.showing(names), things, counts)
        others = {
            cell: thing for cell, thing in things.items() if not (cell in fuses or thing.sort.is_a_bomb)
        }
        may_drop = {cell for cell, thing in things.items() if self._may_drop(thing, board, counts)}
        kindless = self._specials.kindless(others, may_drop, now, is_dragged=is_dragged, is_racing=is_racing)
        marked = Marked(board, {}, frozenset())
        if not is_racing:
            plain = {cell: thing for cell, thing in things.items() if cell not in kindless}
            marked = self._things.marked(
                board, plain, names, fuses.keys(), may_drop, now, is_dragged=is_dragged
            )
        pressed, self._supposed = without_neighbours(kindless, things), marked.supposed
        board, fuse = with_bombs(marked.board, fuses)
        board = self._specials.marked(board, self._tracks, pressed, now, is_racing=is_racing)
        board = self.level.corrected(self.level.with_islands(board), counts)
        self.advice = self._advice_on(board, things, pressed.keys(), fuse, is_dragged=is_dragged)
        if not fuse:
            self.advice = self._with_trials(self.advice, board, marked.trials, is_racing=is_racing)
        return board

    def _may_drop(self, thing: Thing, board: Board, counts: Counts) -> bool:
        """Where only kinds are counted, what comes in later is a new kind, a bomb or a special."""
        counts_only_kinds = counts.goal_left is None and any(left for _, left in counts.wanted)
        may_have_drops = self.level.may_have_drops(counts) and not board.layers.targets
        return may_have_drops and (thing.sort.was_dealt or not counts_only_kinds)

    def _advice_on(
        self,
        board: Board,
        things: Mapping[Cell, Thing],
        specials: Set[Cell],
        fuse: int | None,
        *,
        is_dragged: bool,
    ) -> Advice:
        pressable = frozenset(cell for cell, thing in things.items() if thing.may_be_pressed)
        doubtful = frozenset(
            {*self._supposed, *specials, *board.layers.drops, *self._tracker.reading.islands}
        )
        may_drag_onto = is_dragged and self._tracker.arrivals
        rules = self._movables.allowed_in(self.rules, board) if may_drag_onto else self.rules
        return Advice(
            rules._replace(targets_show=self.level.targets_show),
            unpressable=(doubtful - pressable).union(board.layers.blockers if rules.blockers_move else ()),
            fuse=fuse,
            duds=frozenset(cell for cell, thing in things.items() if thing.sort.has_failed),
            tappable=frozenset(cell for cell, thing in things.items() if thing.is_worth_a_tap),
        )

    def _with_trials(
        self, advice: Advice, board: Board, trials: frozenset[Swap], *, is_racing: bool
    ) -> Advice:
        looks = self._looks_of(board, set(board.specials)) if is_racing or self._rules.is_hopeful else {}
        untried = frozenset(cell for cell, look in looks.items() if self._specials.is_untried(look))
        if untried and not trials:
            swaps = (swap for swap in solver.legal_swaps(board, advice.rules) if not untried.isdisjoint(swap))
            trials = frozenset(swap for swap in swaps if self._tried_by(board, swap))
        # Until a board has proved itself, presses are few.
        may_try = self._rules.is_hopeful and self._tracker.arrivals and not trials
        if may_try and (square := self._rules.untried_square):
            hoped = advice.rules._replace(square=square)
            if squares := squares_under(hoped, board):
                return advice._replace(rules=hoped, untried=untried, trials=squares)
        return advice._replace(untried=untried, trials=trials)

    def note_order(self, believed: Board, move: Move) -> bool:
        """True if the move is to set off a special that may be none, or rests on a guess at a kind."""
        lined = (
            _lined_up(believed, move, self.advice.rules).intersection(self._supposed)
            if self._supposed
            else set()
        )
        made = _Move(
            believed,
            move,
            self.advice.rules,
            self._tracks,
            self._tried_by(believed, move),
            solver.combines(believed, move, self.rules),
            move in squares_under(self.advice.rules, believed),
            {cell: self._supposed[cell] for cell in lined},
            [self._supposed[cell] for cell in move if cell in self._supposed and cell not in lined],
        )
        self._moves, self._orders = [*self._moves[-_MOST_PENDING:], made], self._orders + 1
        self._tracker.note_order()
        self._sorts.note_order(self._tracker.odd_tracks)
        return made.is_a_trial

    def note_result(
        self, move: Move, *, is_taken: bool, is_fair: bool, exchanged: Set[Cell] = frozenset()
    ) -> bool:
        """True for such a move. The `exchanged` things went there and back, as nothing over a board does."""
        made = next((each for each in reversed(self._moves) if each.move == move), None)
        if made is None:
            return False
        made.is_taken = is_taken
        for cell in made.tracks.keys() & set(move) if is_fair or exchanged else ():
            self._sorts.note_tried(
                made.tracks[cell], has_moved=cell in exchanged, was_tapped=isinstance(move, Tap)
            )
        if made.is_a_square and is_fair and (is_taken or not made.supposed):
            self._rules.weigh("square", {is_taken: SURE})
        if is_taken:
            made.is_a_long_match = self._tracker.note_taken(made.before, move, made.rules)
            self._bombs.note_taken(made.tracks)
        else:
            self._moves.remove(made)
            self._orders -= 1
        if made.moved_layer and is_fair and solver.cleared_by(made.before, move, _ALL_MOVE):
            self._movables.note(made.moved_layer, is_taken=is_taken)
        if made.is_a_pair:
            self._rules.weigh("combines", {False: SURE * (is_fair and not is_taken)})
        # Of two that were swapped together either may have gone off, and among other moves neither.
        elif len(made.tried) == self._orders == 1 if is_taken else is_fair:
            for cell, look in made.tried.items():
                self._specials.note_try(look, made.before.specials[cell].set_off, went_off=is_taken)
        for cell, guess in made.supposed.items() if is_fair else ():
            self._things.note(guess, has_matched=is_taken, was_moved=cell in tuple(move))
        for guess in made.displaced if is_fair and not (is_taken or made.supposed) else ():
            self._things.note_unmoved(guess)
        return made.is_a_trial

    def _tried_by(self, believed: Board, move: Move) -> dict[Cell, int]:
        looks = self._looks_of(believed, set(move))
        if looks and is_taken_anyway(believed, move, self._tracks):
            return {cell: look for cell, look in looks.items() if self._sorts[look].has_worked}
        return looks

    def _looks_of(self, believed: Board, cells: set[Cell]) -> dict[Cell, int]:
        tracks = (self._tracks[cell] for cell in cells & self._tracks.keys() if believed[cell] == SPECIAL)
        return {track.cell: track.seen.look for track in tracks if track.seen.look is not None}

    def _study(self, made: _Move, after: Board) -> None:
        before, move = made.before, made.move
        record = MoveRecord(before, move, after, self._tracker.first_wave.cells)
        line = _lined_up(before, move, self.rules)
        matched = [
            (cell, it.match, it.is_upright) for cell, it in made.tracks.items() if cell in line and it.match
        ]
        if made.is_a_pair or not (matched or before.specials.keys() & {*move, *line}):
            self._rules.study_swap(record)
        elif len(made.tried) == 1:
            [(cell, look)] = made.tried.items()
            self._specials.study(record, cell, look, made.tracks[cell])
        elif len(matched) == 1 and not made.tried:
            [(cell, match, is_upright)] = matched
            self._rules.study_matched(record, cell, match, is_upright=is_upright)
        if made.is_a_long_match:
            newborn = (
                each.origin is Origin.BORN and not each.moves for each in self._tracker.odd_tracks.values()
            )
            self._rules.note_long_match(left_a_special=any(newborn))


def _lined_up(board: Board, move: Move, rules: Rules) -> set[Cell]:
    """The pieces that the move matches, by where they lie before it."""
    ends = solver.destinations(move)
    return {ends.get(cell, cell) for cell in solver.cleared_by(Board(board.cells), move, rules)}


def _with_corrected_specials(board: Board, rules: Rules) -> Board:
    """What 天天爱消除's palette shows of a match's special, as the rules say that it works."""
    said = {usual: rules.leaves.get(match, usual) for match, usual in TARGET_RULES.leaves.items()}
    if all(usual.words == special.words for usual, special in said.items()):
        return board
    specials = {cell: said.get(special, special) for cell, special in board.specials.items()}
    kindless = {cell for cell, special in specials.items() if special.set_off is not SetOff.MATCHED}
    # One that is to be matched needs a kind, which a look without one cannot give.
    specials |= {cell: board.specials[cell] for cell in specials.keys() - kindless if board[cell] == SPECIAL}
    return Board(board.showing(dict.fromkeys(kindless, SPECIAL)).cells, specials, board.layers)
