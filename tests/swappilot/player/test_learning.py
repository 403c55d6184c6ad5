"""What play proves about a game's things."""

import pytest

from actuator import Outcome
from fixtures.random_rules import layers_learned, specials_learned, summed
from solver import Board, Cell, Layers, Match, Swap, Tap
from swappilot.player import Counts, Player
from swappilot.player.chooser import Chooser
from swappilot.player.oddments import Oddments
from swappilot.player.proofs import Proofs
from swappilot.player.rulebook import Rulebook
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

    def show(self, rows, seconds, may_act=True, **more):
        """The first move that is ordered."""
        reading = Reading(Board(rows.split()), is_board=True, **more)
        for _ in range(round(seconds / 0.02)):
            self.now += 0.02
            if order := self.player.step(reading, self.now, may_act=may_act):
                self.pressed |= {order.start} if order.gesture.style == "drag" else {order.start, order.end}
                self.player.report(Outcome.DONE, self.now)
                if order.move:
                    return order.move
        return None

    def match_four(self, look=1):
        assert self.show(FOUR, 4) == ((0, 2), (1, 2))
        self.show("????B BWGYP GBPWY YPWGB WGYBP", 0.1)
        return self.show(AFTER, 1, strangers={ODD: look})


def test_what_a_long_match_leaves_is_tried_by_a_swap_and_the_rule_is_kept():
    level = Level()
    move = level.match_four()
    assert isinstance(move, Swap) and ODD in move
    level.show(
        "?YPWB BWGYP GBPWY YPWGB WGYBP" if move.first == (0, 0) else "YPGWB B??YP GBPWY YPWGB WGYBP", 0.04
    )
    level.show(BLOWN, 0.1)
    assert level.player.worded_rules.four == "swapped row"


def test_a_game_whose_specials_are_tapped_gets_a_tap():
    assert Level(WordedRules(five="tapped kind")).match_four() == Tap(ODD)


def test_a_thing_that_does_not_go_off_is_tried_once_each_way():
    level = Level()
    moves = [level.match_four(), *(level.show(AFTER, 3, strangers={ODD: 1}) for _ in range(4))]
    assert [type(move) for move in moves if move and ODD in move] == [Swap, Tap]
    assert level.player.worded_rules.four == "unknown"


@pytest.mark.parametrize("words", ["nothing", "matched row"])
def test_what_the_user_has_said_is_no_special_to_press_is_not_tried(words):
    assert ODD not in (Level(WordedRules(four=words)).match_four() or ())


@pytest.mark.parametrize("gesture", ["drag", "clicks"])
@pytest.mark.parametrize("words", ["unknown", "swapped row", "tapped row"])
def test_a_thing_that_appears_with_no_long_match_is_never_pressed(words, gesture):
    level = Level(WordedRules(four=words), gesture=gesture)
    level.show(AFTER.replace("?", "R"), 1)
    for _ in range(2):
        level.show(AFTER, 3, strangers={ODD: 1})
    assert ODD not in level.pressed


def test_a_kind_that_never_arrives_is_a_blocker_after_one_refused_swap():
    proofs, board = Proofs(), Board(["RGBY", "GRYB", "XXRX", "BYXG"])
    for top in ("RGBY", "GRYB", "BYRG"):
        proofs.update(Board([top, *board.cells[1:]]))
    assert proofs.blame(Swap(Cell(2, 2), Cell(3, 2)), board)
    assert proofs.corrected(board, None).cells[2:] == ("##R#", "BY#G")


def test_ground_that_no_match_wears_is_no_target():
    proofs, cell = Proofs(), Cell(0, 0)
    board = Board(FOUR.split(), layers=Layers(targets=frozenset({cell})))
    for _ in range(4):
        assert proofs.corrected(board, None).layers.targets == {cell}
        proofs.note_match(frozenset({cell}))
    assert not proofs.corrected(board, None).layers.targets


def test_a_goal_that_does_not_show_is_sought_in_the_lowest_cells_not_yet_cleared():
    proofs, board = Proofs(), Board(FOUR.split())
    proofs.update(board)
    proofs.note_clear(frozenset(Cell(4, col) for col in range(3)))
    assert proofs.corrected(board, Counts(goal_left=2).goal_left).layers.targets == {(4, 3), (4, 4)}


def test_rules_that_are_drawn_at_random_are_learned_by_playing():
    """Of 160 games, `benchmarks.rules` finds 59% right, 11% wrong and 2.3 failed gestures a game.

    Any twelve of those miss one of these bounds about one time in a thousand.
    """
    games = 12
    learned = summed(specials_learned, range(1, games + 1))
    assert learned.right >= 0.29 * learned.rules
    assert learned.wrong <= 0.38 * learned.rules
    assert learned.failed_gestures <= 6.2 * games


@pytest.mark.parametrize(("below", "falling"), [("W", "diagonal"), ("?", "straight")])
def test_how_pieces_fall_is_seen_below_a_blocker(below, falling):
    rulebook, blockers = Rulebook(WordedRules()), frozenset({Cell(0, 1)})
    before = Board(["B#YP", "GWPY", "WBRG", "RRGB"], layers=Layers(blockers))
    empty = frozenset({Cell(1, 1)} if below == "?" else ())
    after = Board(["R#RP", f"B{below}YY", "GWPG", "WBGB"], layers=Layers(blockers, empty))
    for _ in range(6):
        assert rulebook.worded.falling == "unknown"
        rulebook.compare(before, Swap(Cell(2, 2), Cell(3, 2)), after, {})
    assert rulebook.worded.falling == falling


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


def test_what_a_special_clears_is_seen_where_nothing_falls_after_it():
    rulebook, before = Rulebook(WordedRules()), Board(AFTER.replace("?", "*").split())
    rulebook.special_of(1, Match.FOUR)
    gaps = frozenset(Cell(row, col) for row in range(5) for col in range(5) if 1 in (row, col))
    after = Board(["Y?PWB", "?????", "G?PWY", "Y?WGB", "W?YBP"], layers=Layers(empty=gaps))
    rulebook.compare(before, Swap(ODD, Cell(1, 1)), after, {ODD: 1})
    assert rulebook.worded.four == "swapped cross"


def test_an_area_is_seen_at_the_boards_edge_where_nothing_falls_after_it():
    rulebook, before = Rulebook(WordedRules()), Board(["YRPWB", "BWGYP", "GBPWY", "YPWGB", "WG*BP"])
    rulebook.special_of(1, Match.CORNER)
    gaps = frozenset(Cell(row, col) for row in (3, 4) for col in (2, 3, 4))
    after = Board([*before.cells[:3], "YP???", "WG???"], layers=Layers(empty=gaps))
    rulebook.compare(before, Swap(Cell(4, 2), Cell(4, 3)), after, {Cell(4, 2): 1})
    assert rulebook.worded.corner == "swapped area"


@pytest.mark.parametrize(("count", "believed"), [(1, 0), (5, 5)])
def test_a_stray_target_in_a_level_that_began_with_none_is_not_played_for(count, believed):
    proofs, targets = Proofs(), frozenset(Cell(4, col) for col in range(count))
    proofs.corrected(Board(FOUR.split()), None)
    assert (
        len(proofs.corrected(Board(FOUR.split(), layers=Layers(targets=targets)), None).layers.targets)
        == believed
    )


def test_how_many_layers_there_are_is_learned_by_playing():
    """Of 160 games, `benchmarks.rules` finds 96% right and none wrong. Any ten pass 999 times in 1,000."""
    learned = summed(layers_learned, range(1, 11))
    assert learned.right >= 7
    assert learned.wrong <= 1


def test_two_specials_that_will_not_swap_are_tried_together_once():
    level = Level(WordedRules(four="tapped row"))
    level.show(AFTER.replace("?", "R"), 1)
    pair, rows = {ODD: 1, Cell(0, 2): 1}, "Y??WB BWGYP GBPWY YPWGB WGYBP"
    moves = [level.show(rows, 4, strangers=pair, fallen=frozenset(pair)) for _ in range(4)]
    assert moves.count(Swap(*pair)) == 1
    assert level.player.worded_rules.together == "apart"


def test_two_offers_side_by_side_are_not_taken_for_specials():
    level, offers = Level(WordedRules(four="swapped row")), {ODD: 1, Cell(0, 2): 2}
    level.show(AFTER.replace("?", "R"), 1)
    for _ in range(6):
        level.show("Y??WB BWGYP GBPWY YPWGB WGYBP", 3, strangers=offers)
    assert level.pressed.isdisjoint(offers)


def test_a_square_that_was_taken_for_a_match_is_given_up_once_squares_lie_at_rest():
    rulebook = Rulebook(WordedRules(square="swapped area"))
    before, after = (Board(f"{top} BWRYP GBPWY YYWGB YYGBP".split()) for top in ("RRGRB", "PGWYB"))
    words = []
    for _ in range(3):
        rulebook.compare(before, Swap(Cell(0, 2), Cell(1, 2)), after, {})
        words.append(rulebook.worded.square)
    assert words == ["swapped area", "swapped area", "nothing"]


def test_where_moves_are_counted_the_usual_specials_are_played_for_and_tried_before_one_is_seen():
    rulebook = Rulebook(WordedRules(five="nothing"))
    assert (rulebook.rules_to_play_by.leaves, rulebook.special_of(1, None)) == ({}, None)
    rulebook.note_counts(Counts(moves_left=20))
    assert set(rulebook.rules_to_play_by.leaves) == {Match.FOUR, Match.CORNER}
    for look in (1, 2):
        assert rulebook.special_of(look, None).words == "swapped row"
        rulebook.note_result(look, went_off=False)
    assert (rulebook.special_of(3, None), rulebook.worded) == (None, WordedRules(five="nothing"))


def test_specials_are_played_for_only_while_long_matches_leave_them():
    rulebook = Rulebook(WordedRules(four="swapped row"))
    for _ in range(3):
        rulebook.note_long_match(left_a_special=False)
    assert rulebook.rules_to_play_by.leaves
    rulebook.note_long_match(left_a_special=False)
    assert not rulebook.rules_to_play_by.leaves
    assert rulebook.worded.four == "swapped row"
    for _ in range(2):
        rulebook.note_long_match(left_a_special=True)
    assert rulebook.rules_to_play_by == rulebook.rules


def test_a_piece_that_hangs_over_an_empty_shaft_is_locked():
    empty = frozenset({Cell(2, 1), Cell(3, 1), Cell(3, 3)})
    board, proofs = Board(["RGBY", "GBYR", "B?RG", "Y?G?"], layers=Layers(empty=empty)), Proofs()
    proofs.update(board)
    assert proofs.corrected(board, None).layers.locked == {Cell(1, 1)}
    stirred = Board(["RGBY", "GRYR", "B?RG", "Y?G?"], layers=Layers(empty=empty))
    proofs.update(stirred)
    assert not proofs.corrected(stirred, None).layers.locked


def test_a_special_that_failed_gets_another_try_in_the_next_round_if_its_match_leaves_one():
    rulebook, looks = Rulebook(WordedRules(four="swapped row")), {1: Match.FOUR, 2: Match.FIVE}
    for look, match in [*looks.items()] * 2:
        rulebook.special_of(look, match)
        rulebook.note_result(look, went_off=False)
    assert [rulebook.special_of(*each) for each in looks.items()] == [None, None]
    rulebook.begin_round()
    assert [bool(rulebook.special_of(*each)) for each in looks.items()] == [True, False]


def test_what_a_match_left_is_no_thing_to_bring_down_though_it_will_not_go_off():
    oddments, dealt = Oddments(Rulebook(WordedRules(four="nothing"))), Cell(2, 4)
    before, after = (Board(rows.split()).without([dealt]) for rows in (FOUR, AFTER))
    oddments.note_settled(Reading(before, is_board=True, strangers={dealt: 1}))
    oddments.note_order(before, Swap(Cell(0, 2), Cell(1, 2)))
    oddments.note_settled(Reading(after, is_board=True, strangers={dealt: 1, ODD: 2}))
    assert oddments.marked(after, is_dragged=True).layers.drops == {dealt}


@pytest.mark.parametrize("look", [None, 2])
@pytest.mark.parametrize("row", [1, 3])
def test_a_dealt_thing_is_followed_down_while_it_is_unread_or_glows(row, look):
    oddments, dealt, later = Oddments(Rulebook(WordedRules(four="swapped row"))), Cell(1, 4), Cell(row, 4)
    before, after = Board(FOUR.split()).without([dealt]), Board(AFTER.split()).without([later])
    glowing = {later: look} if look else {}
    oddments.note_settled(Reading(before, is_board=True, strangers={dealt: 1}))
    oddments.note_settled(Reading(after, is_board=True, strangers=glowing, fallen=frozenset(glowing)))
    assert oddments.marked(after, is_dragged=True).layers.drops == {later}


@pytest.mark.parametrize(("back", "is_set_off"), [(AFTER, True), ("G?RBY PYBWG WRYGP BGRPW YBPRG", False)])
def test_a_special_is_not_taken_for_a_dealt_thing_because_an_effect_hid_the_board(back, is_set_off):
    level = Level(WordedRules(four="swapped row"))
    level.show(FOUR, 4)
    level.show("????B BWGYP GBPWY YPWGB WGYBP", 0.1)
    level.now += 2
    assert (ODD in (level.show(back, 0.9, strangers={ODD: 1}) or ())) is is_set_off


@pytest.mark.parametrize("gesture", ["drag", "clicks"])
def test_with_no_other_move_a_dealt_thing_is_dragged_onto_but_not_pressed(gesture):
    level, thing = Level(gesture=gesture), Cell(1, 1)
    move = level.show("RGBY B?RG RGBY BYRG", 3, strangers={thing: 1})
    assert (thing in (move or ()), thing in level.pressed) == (gesture == "drag", False)


def test_an_emblem_that_a_long_match_leaves_is_a_special_though_it_reads_as_its_kind():
    level = Level()
    assert level.show(FOUR, 4) == ((0, 2), (1, 2))
    level.show("????B BWGYP GBPWY YPWGB WGYBP", 0.1)
    assert ODD in level.show(AFTER.replace("?", "R"), 1, emblems={ODD: 1})


def test_a_special_is_taken_to_clear_what_another_of_its_match_was_seen_to():
    rulebook, before = Rulebook(WordedRules()), Board(AFTER.replace("?", "*").split())
    assert [rulebook.special_of(look, Match.FOUR).words for look in (1, 2)] == ["swapped row"] * 2
    # The gaps are still under sparks, so they are unread and not yet empty.
    after = Board(["Y?PWB", "?????", "G?PWY", "Y?WGB", "W?YBP"])
    rulebook.compare(before, Swap(ODD, Cell(1, 1)), after, {ODD: 1})
    assert rulebook.special_of(2, Match.FOUR).words == "swapped cross"


@pytest.mark.parametrize("kind", "RBW")
def test_a_special_that_chooses_a_kind_itself_clears_a_kind(kind):
    rulebook, before = Rulebook(WordedRules()), Board(["RYRWB", "BRGRP", "GB*WR", "RPWGB", "WRYBR"])
    rulebook.special_of(1, Match.FIVE)
    cells = [row.replace(kind, "?") for row in ["RYRWB", "BRGRP", "GBW?R", "RPWGB", "WRYBR"]]
    after = Board(cells, layers=Layers(empty=Board(cells).unread))
    rulebook.compare(before, Swap(Cell(2, 2), Cell(2, 3)), after, {Cell(2, 2): 1})
    assert rulebook.worded.five == "swapped kind"


def test_an_untried_special_is_set_off_before_a_better_move():
    board, rules = Board(["RRGRR", "BWRYP", "GBPWY"], {}), WordedRules().believed(hopefully=True)
    board = Board(board.showing({Cell(2, 0): "*"}).cells, {Cell(2, 0): rules.four})
    for untried in (frozenset(), frozenset(board.specials)):
        chooser = Chooser(PlayChoices())
        chooser.allow_for(Counts(moves_left=20), rules, untried)
        move = chooser.choose(board, 0, frozenset(), overlapping=False, is_settled=True)
        assert (Cell(2, 0) in move) is bool(untried)


def test_a_thing_to_bring_down_is_not_taken_for_a_special_when_a_match_above_it_changes_its_look():
    oddments, cell = Oddments(Rulebook(WordedRules())), Cell(3, 1)
    before, after = (
        Board(rows.replace("YPWGB", "Y?WGB").split()) for rows in (FOUR, AFTER.replace("?", "R"))
    )
    oddments.note_settled(Reading(before, is_board=True, strangers={cell: 1}))
    oddments.note_order(before, Swap(Cell(0, 2), Cell(1, 2)))
    oddments.note_settled(Reading(after, is_board=True, strangers={cell: 2}))
    believed = oddments.marked(after, is_dragged=True)
    assert (believed.layers.drops, believed.specials) == ({cell}, {})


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
