"""What the player does with things that are no kind."""

from itertools import pairwise

import pytest

from actuator import Gesture, Outcome, Style
from solver import Board, Cell, Layers, Swap, Tap, assumed_rules, legal_swaps
from swappilot.learning import Advice
from swappilot.player import Attempt, Counts, Player, Verdict
from swappilot.player.chooser import Chooser
from swappilot.player.guesses import guesses
from swappilot.player.selection import Selection
from swappilot.profiles import PlayChoices, Timing, WordedRules
from vision import Reading

FOUR = "RRGRB BWRYP GBPWY YPWGB WGYBP"
AFTER = "Y?PWB BWGYP GBPWY YPWGB WGYBP"
BLOWN = "????? ?WGYP ?BPWY ?PWGB ?GYBP"
ODD = Cell(0, 1)


class Level:
    def __init__(self, rules=None, pace="careful", gesture="drag"):
        self.pressed = set()
        self.player, self.now = (
            Player(PlayChoices(strategy="greedy", pace=pace), Timing(gesture=gesture), rules),
            0.0,
        )

    def show(self, rows, seconds, may_act=True, is_proved=True, **more):
        """The first move that is ordered."""
        reading = Reading(Board(rows.split()), is_board=True, **more)
        for _ in range(round(seconds / 0.02)):
            self.now += 0.02
            if order := self.player.step(reading, self.now, may_act=may_act, is_proved=is_proved):
                self.pressed |= {order.start} if order.gesture.style == "drag" else {order.start, order.end}
                self.player.report(Outcome.DONE, self.now)
                if order.move:
                    return order.move
        return None

    def match_four(self, look=1):
        assert self.show(FOUR, 4) == ((0, 2), (1, 2))
        self.show("????B BWGYP GBPWY YPWGB WGYBP", 0.1)
        return self.show(AFTER, 1, unknowns={ODD: look})


def test_what_a_long_match_leaves_is_tried_by_a_swap_and_the_rule_is_kept():
    level = Level()
    move = level.match_four()
    assert isinstance(move, Swap) and ODD in move
    level.show(
        "?YPWB BWGYP GBPWY YPWGB WGYBP" if move.first == (0, 0) else "YPGWB B??YP GBPWY YPWGB WGYBP", 0.04
    )
    level.show(BLOWN, 0.1)
    assert level.player.worded_rules.four == "swapped row"


def test_a_board_that_must_prove_itself_anew_gets_a_plain_swap_before_any_trial():
    level = Level()
    assert level.show(FOUR, 4) == ((0, 2), (1, 2))
    level.show("????B BWGYP GBPWY YPWGB WGYBP", 0.1)
    rows = "Y?PWB BWGYP GBPWY YWPGB WPYBP"
    move = level.show(rows, 1, is_proved=False, unknowns={ODD: 1})
    assert move in legal_swaps(Board(rows.split()))


def test_a_game_whose_specials_are_tapped_gets_a_tap():
    assert Level(WordedRules(five="tapped kind")).match_four() == Tap(ODD)


def test_a_thing_that_does_not_go_off_is_tried_once_each_way():
    level = Level()
    moves = [level.match_four(), *(level.show(AFTER, 3, unknowns={ODD: 1}) for _ in range(4))]
    assert [type(move) for move in moves if move and ODD in move] == [Swap, Tap]
    assert level.player.worded_rules.four == "unknown"


def test_a_thing_that_failed_both_ways_is_tried_again_when_another_long_match_leaves_it():
    level = Level()
    level.match_four()
    for _ in range(4):
        level.show(AFTER, 3, unknowns={ODD: 1})
    level.show(FOUR, 1, may_act=False)
    assert ODD in level.match_four()


@pytest.mark.parametrize("words", ["nothing", "matched row"])
def test_what_the_user_has_said_is_no_special_to_press_is_not_tried(words):
    assert ODD not in (Level(WordedRules(four=words)).match_four() or ())


@pytest.mark.parametrize("gesture", ["drag", "clicks"])
@pytest.mark.parametrize("words", ["unknown", "swapped row", "tapped row"])
def test_a_thing_that_appears_with_no_long_match_is_never_pressed(words, gesture):
    level = Level(WordedRules(four=words), gesture=gesture)
    level.show(AFTER.replace("?", "R"), 1)
    for _ in range(2):
        level.show(AFTER, 3, unknowns={ODD: 1})
    assert ODD not in level.pressed


@pytest.mark.parametrize(("hidden", "is_played"), [("?RGRB BWRYP", True), ("RRGRB BW?YP", False)])
def test_a_piece_that_a_spark_hides_may_be_matched_but_is_not_pressed(hidden, is_played):
    level = Level(pace="fast")
    level.match_four()
    rest = FOUR[len(hidden) :]
    for _ in range(100):
        level.now += 0.02
        level.player.step(Reading(Board(FOUR.split()), is_board=True), level.now, may_act=False)
    assert (level.show(hidden + rest, 0.1) == ((0, 2), (1, 2))) is is_played


def test_a_game_that_was_slow_to_show_one_swap_is_given_longer_for_the_next():
    level, gone = Level(), "????B BWGYP GBPWY YPWGB WGYBP"
    for verdict in ("ignored", "confirmed"):
        level.show(AFTER.replace("?", "R"), 1, may_act=False)
        assert level.show(FOUR, 4) == ((0, 2), (1, 2))
        level.show(FOUR, 1.8, may_act=False)
        level.show(gone, 0.1, may_act=False)
        assert [attempt.verdict for attempt in level.player.take_finished()] == [verdict]


def test_a_special_whose_gap_stays_empty_has_gone_off():
    level = Level(WordedRules(four="tapped cross"))
    assert level.match_four() == Tap(ODD)
    level.show("????? B?GYP G?PWY Y?WGB W?YBP", 3, may_act=False)
    assert level.player.take_finished()[-1].verdict == "confirmed"


def test_a_tap_that_only_selects_is_not_confirmed_by_sparkles_elsewhere():
    level = Level(WordedRules(four="tapped cross"))
    assert level.match_four() == Tap(ODD)
    level.show("YRPWB BWGYP GBPW? YP?GB WGY?P", 0.1, may_act=False)
    level.show(AFTER, 3, may_act=False, unknowns={ODD: 1})
    assert level.player.take_finished()[-1].verdict != "confirmed"


def test_in_a_race_a_piece_with_an_emblem_is_not_tried_as_a_special():
    level = Level(pace="fast")
    level.show(FOUR, 4)
    level.show("????B BWGYP GBPWY YPWGB WGYBP", 0.1)
    board = AFTER.replace("?", "R")
    assert not any(ODD in (level.show(board, 2, emblems={ODD: 1}) or ()) for _ in range(2))


def test_a_clearing_click_is_not_made_before_every_try_of_the_only_swap():
    selection, board, ends = Selection(), Board(AFTER.replace("?", "R").split()), (Cell(2, 2), Cell(2, 3))
    clicks = []
    for _ in range(4):
        selection.note_failure(ends)
        clicks.append(cell := selection.clearing_click(board, ends))
        if cell:
            selection.note_click(cell)
        selection.note_gesture()
    assert [each is not None for each in clicks] == [True, False, True, False]


@pytest.mark.parametrize(("now", "is_spent"), [(0, False), (16, True)])
def test_a_special_is_set_off_before_a_better_move_when_the_clock_runs_out(now, is_spent):
    board = Board.parse(
        "R R G R R\nB W R Y P\nG B P W Y\nY P W G B\nW G Y B *\ntapped area at row 5, column 5"
    )
    chooser = Chooser(PlayChoices(strategy="greedy"))
    chooser.allow_for(Counts(seconds_left=20), Advice(assumed_rules({})), 0)
    move = chooser.choose(board, now, frozenset(), overlapping=False, is_settled=True)
    assert (move == Tap(Cell(4, 4))) == is_spent


def test_two_specials_that_will_not_swap_are_tried_together_once():
    level = Level(WordedRules(four="tapped row"))
    level.show(AFTER.replace("?", "R"), 1)
    pair, rows = {ODD: 1, Cell(0, 2): 1}, "Y??WB BWGYP GBPWY YPWGB WGYBP"
    level.show(rows, 0.1, may_act=False, gaps=frozenset(pair))
    moves = [level.show(rows, 4, unknowns=pair, fallen=frozenset(pair)) for _ in range(4)]
    assert moves.count(Swap(*pair)) == 1
    assert level.player.worded_rules.together == "apart"


def test_two_offers_side_by_side_are_not_taken_for_specials():
    level, offers = Level(WordedRules(four="swapped row")), {ODD: 1, Cell(0, 2): 2}
    level.show(AFTER.replace("?", "R"), 1)
    for _ in range(6):
        level.show("Y??WB BWGYP GBPWY YPWGB WGYBP", 3, unknowns=offers)
    assert level.pressed.isdisjoint(offers)


@pytest.mark.parametrize(("back", "is_set_off"), [(AFTER, True), ("G?RBY PYBWG WRYGP BGRPW YBPRG", False)])
def test_a_special_is_not_taken_for_a_dealt_thing_because_an_effect_hid_the_board(back, is_set_off):
    level = Level(WordedRules(four="swapped row"))
    level.show(FOUR, 4)
    level.show("????B BWGYP GBPWY YPWGB WGYBP", 0.1)
    level.now += 2
    assert (ODD in (level.show(back, 0.9, unknowns={ODD: 1}) or ())) is is_set_off


@pytest.mark.parametrize("gesture", ["drag", "clicks"])
def test_with_no_other_move_a_dealt_thing_is_dragged_onto_but_not_pressed(gesture):
    level, thing = Level(gesture=gesture), Cell(1, 1)
    move = level.show("RGBY B?RG RGBY BYRG", 3, unknowns={thing: 1})
    assert (thing in (move or ()), thing in level.pressed) == (gesture == "drag", False)


def test_an_emblem_that_a_long_match_leaves_is_a_special_though_it_reads_as_its_kind():
    level = Level()
    assert level.show(FOUR, 4) == ((0, 2), (1, 2))
    level.show("????B BWGYP GBPWY YPWGB WGYBP", 0.1)
    assert ODD in level.show(AFTER.replace("?", "R"), 1, emblems={ODD: 1})


def test_an_untried_special_is_set_off_before_a_better_move():
    board, rules = Board(["RRGRR", "BWRYP", "GBPWY"], {}), assumed_rules({}, hopefully=True)
    board = Board(board.showing({Cell(2, 0): "*"}).cells, {Cell(2, 0): rules.four})
    for untried in (frozenset(), frozenset(board.specials)):
        chooser = Chooser(PlayChoices())
        chooser.allow_for(Counts(moves_left=20), Advice(rules, untried), 0)
        move = chooser.choose(board, 0, frozenset(), overlapping=False, is_settled=True)
        assert (Cell(2, 0) in move) is bool(untried)


def test_a_games_first_swap_may_be_slow_to_show():
    level = Level()
    assert level.show(FOUR, 4) == ((0, 2), (1, 2))
    assert level.show(FOUR, 1.4) is None
    level.show("????B BWGYP GBPWY YPWGB WGYBP", 0.1)
    assert [attempt.verdict for attempt in level.player.take_finished()] == ["confirmed"]


@pytest.mark.parametrize(("moves_left", "waits"), [(20, True), (None, False)])
def test_where_moves_are_counted_a_floating_score_is_waited_for(moves_left, waits):
    level = Level()
    level.player.counts = Counts(moves_left=moves_left)
    assert level.show(FOUR, 4) == ((0, 2), (1, 2))
    level.show("????B BWGYP GBPWY YPWGB WGYBP", 0.1)
    assert (level.show("YYPYB BWGYP GBPWY YPWGB WGY??", 1.4) is None) is waits


def race(level, rows, seconds, **more):
    """Every move, while a far column keeps the board from rest."""
    moves = []
    for tick in range(round(seconds / 0.1)):
        busy = rows[:4] + "?RG"[tick % 3] + rows[5:]
        moves.append(level.show(busy, 0.1, gaps=frozenset({Cell(0, 4)} if busy[4] == "?" else ()), **more))
    return [move for move in moves if move]


def racing_after_a_long_match(words):
    level = Level(WordedRules(four=words), pace="fast")
    assert level.show("RGRBY BRYWP GBPGY YPWRB WGYBP", 4) == ((0, 1), (1, 1))
    level.show("???BY BGYWP GBPGY YPWRB WGYBP", 0.1)
    race(level, FOUR, 1, may_act=False)
    assert race(level, FOUR, 0.3) == [((0, 2), (1, 2))]
    race(level, "????B BWGYP GBPWY YPWGB WGYBP", 0.1)
    level.pressed.clear()
    return level


def test_a_special_is_used_while_other_pieces_fall():
    level = racing_after_a_long_match("swapped row")
    assert any(ODD in move for move in race(level, AFTER, 1, unknowns={ODD: 1}))


def test_what_turns_up_in_a_race_is_not_pressed_until_it_has_fallen_as_a_piece_does():
    level, lower = racing_after_a_long_match("tapped row"), Cell(1, 1)
    race(level, AFTER, 2, unknowns={ODD: 1})
    assert ODD not in level.pressed
    level.show("Y?PWB B?GYP GBPWY YPWGB WGYBP", 0.1, gaps=frozenset({lower}))
    assert Tap(lower) in race(level, "YRPWB B?GYP GBPWY YPWGB WGYBP", 1, unknowns={lower: 1})


@pytest.mark.parametrize("hindrance", [{"covered": frozenset({Cell(4, 0), Cell(4, 1)})}, {"is_dim": True}])
def test_whatever_stops_play_is_doubted_again_and_ever_more_seldom(hindrance):
    level = Level()
    level.match_four()
    times = [level.now for _ in range(8) if level.show(FOUR, 70, **hindrance)]
    waits = [later - earlier for earlier, later in pairwise(times)]
    assert len(times) == 8 and 5 < min(wait for wait in waits if wait > 3) < 7 and waits[-1] > 30


@pytest.mark.parametrize("gesture", ["drag", "clicks"])
def test_two_offers_that_have_kinds_hues_are_not_swapped_with_each_other(gesture):
    level, offers = Level(WordedRules(four="nothing"), gesture=gesture), {Cell(0, 1): "G", Cell(1, 1): "R"}
    level.show("RYRB BPWY GBPW YWGP", 1, may_act=False)
    for _ in range(3):
        level.show("R?RB B?WY GBPW YWGP", 3, unknowns={Cell(0, 1): 1, Cell(1, 1): 2}, hues=offers)
    assert level.pressed.isdisjoint(offers)


def test_a_special_that_hides_its_ground_is_dragged_onto_and_never_pressed():
    level, veiled = Level(), {"unknowns": {ODD: 1}, "veiled": frozenset({ODD})}
    assert level.show(FOUR, 4) == ((0, 2), (1, 2))
    level.show("????B BWGYP GBPWY YPWGB WGYBP", 0.1)
    moves = [level.show(AFTER, 3, **veiled) for _ in range(4)]
    assert ODD in moves[0] and ODD not in level.pressed


@pytest.mark.parametrize("doubts_layers", [False, True])
def test_on_a_board_that_stays_dead_a_rare_kind_is_doubted(doubts_layers):
    board = Board(["RJBYRG", "BYRGBY", "RGBYRG", "BYRGBY"])
    guess = next(guesses(board, {}, (), Advice(), is_dragged=True, doubts_layers=doubts_layers), None)
    assert guess in (
        legal_swaps(board.showing({Cell(0, 1): "R"})) + legal_swaps(board.showing({Cell(0, 1): "B"}))
        if doubts_layers
        else [None]
    )


def test_on_a_board_that_stays_dead_a_free_piece_is_dragged_onto_an_unread_lock_before_any_lock_is_moved():
    board = Board(["RGR?", "BRYG", "GYBP"], layers=Layers(locked=frozenset({Cell(0, 1), Cell(0, 3)})))
    assert Cell(0, 3) in next(guesses(board, {}, (), Advice(), is_dragged=True, doubts_layers=True))


@pytest.mark.parametrize("has_moved", [False, True])
@pytest.mark.parametrize("words", ["unknown", "tapped row"])
def test_a_thing_of_no_known_birth_is_tapped_on_a_dead_board_once_it_has_moved_with_a_swap(words, has_moved):
    level, thing, dead = Level(WordedRules(four=words)), Cell(0, 0), "?GBYR WPOKW RGBYR WPOKW RGBYR"
    level.show(FOUR, 4)
    level.show("????B BWGYP GBPWY YPWGB WGYBP", 0.1)
    level.show(dead.replace("?", "R"), 2, may_act=False)
    move = next(move for _ in range(20) if thing in (move := level.show(dead, 9, unknowns={thing: 1})))
    [partner] = set(move) - {thing}
    if has_moved:
        board = Board(dead.split())
        level.show(" ".join(board.showing({thing: board[partner], partner: "?"}).cells), 0.1)
    moves = [level.show(dead, 9, unknowns={thing: 1}) for _ in range(6)]
    assert (moves.count(Tap(thing)), thing in level.pressed) == (has_moved, has_moved)


def test_a_guess_that_moves_a_thing_of_a_supposed_kind_is_not_made_over_and_over():
    level, thing, dead = Level(WordedRules(four="nothing")), Cell(0, 0), "?GBYR WPOKW RGBYR WPOKW RGBYR"
    level.show(FOUR, 4)
    level.show("????B BWGYP GBPWY YPWGB WGYBP", 0.1)
    before, swap = Board(dead.split()), Swap(thing, Cell(0, 1))
    attempt = Attempt(swap, before, Gesture(Style.DRAG, 0.1), 1, 1, False, level.now, is_a_guess=True)
    attempt.believed, attempt.verdict = before.showing({thing: "R"}), Verdict.REJECTED
    round_ = level.player._round
    round_.note_verdict(attempt, level.now + 9, was_last=True)
    round_.chooser.choose(attempt.believed, level.now + 10, frozenset(), overlapping=False, is_settled=True)
    assert round_.chooser.guess([swap], doubts_layers=True) is None


def test_a_rounds_first_swap_moves_no_odd_piece_while_there_is_another():
    assert Level().show(FOUR, 4) == ((0, 2), (1, 2))
    level, odd = Level(), Cell(1, 2)
    level.show(FOUR, 1, may_act=False)
    assert odd not in level.show(FOUR, 4, emblems={odd: 1})


def test_a_match_that_only_frees_its_locked_pieces_is_confirmed_when_their_locks_go():
    locks = Layers(locked=frozenset({Cell(0, 0), Cell(0, 1)}))
    before, swap = Board(["RRGB", "BWRY", "GBPW"], layers=locks), Swap(Cell(0, 2), Cell(1, 2))
    attempt = Attempt(swap, before, Gesture(Style.DRAG, 0.1), 1, 1, False, 0, sent_at=0)
    attempt.observe(Board(["RRRB", "BWGY", "GBPW"], layers=locks), 0.2, is_settled=False)
    assert attempt.verdict is None
    attempt.observe(Board(["RRYB", "BWGY", "GBPW"]), 0.6, is_settled=False)
    assert (attempt.verdict, attempt.line) == ("confirmed", {(0, 2)})


@pytest.mark.parametrize(("between", "is_made_again"), [("RRRRB BWGYP", False), ("RRYRB BWPYP", True)])
def test_a_failed_swap_is_made_again_after_other_pieces_but_not_after_its_own_changed_places(
    between, is_made_again
):
    chooser, board = Chooser(PlayChoices(strategy="greedy")), Board(FOUR.split())
    failed = chooser.choose(board, 0, frozenset(), overlapping=False, is_settled=True)
    chooser.avoid(failed, board, until=100)
    changed = Board(between.split() + FOUR.split()[2:])
    chooser.choose(changed, 1, frozenset(), overlapping=False, is_settled=True)
    chooser.note_success(lifts_all=False)
    again = chooser.choose(board, 2, frozenset(), overlapping=False, is_settled=True)
    assert (again == failed) == is_made_again
