"""The board as play has shown it to be."""

import pytest

from solver import PLAIN_RULES, SPECIAL, Board, Cell, Layers, Match, Special, Swap
from swappilot.learning import Counts, Learner
from swappilot.profiles import PlayChoices, WordedRules
from tests.vision.test_tracker import FOUR, THE_FOUR, Film

PLAIN = "RGBY GRYB XXRX BYXG"
SWAP = Swap(Cell(2, 2), Cell(3, 2))


class Level(Film):
    def __init__(self, rows, learner=None, seen=None, **words):
        self.learner = learner or Learner(PlayChoices(), WordedRules(**words))
        super().__init__(rows, **seen or {})
        self.learner.begin_level(self.tracker)
        self.show(rows, 0.02, **seen or {})

    def show(self, rows, seconds=1.0, **more):
        self.learner.note_tracks(list(super().show(rows, seconds, **more).values()))

    def believed(self, board=None, **counts):
        board, counts = board or self.last.board, Counts(**counts)
        self.learner.note_rest(board, counts)
        return self.learner.believed(board, set(), counts, self.now, is_dragged=True, is_racing=False)

    def make(self, move, *, is_taken=True):
        self.learner.note_order(self.believed(), move)
        self.learner.note_result(move, is_taken=is_taken, is_fair=True)

    def match_four(self, after):
        self.make(THE_FOUR)
        self.show("____" + after[4:], 0.1)
        self.show(after)
        return self.believed()

    def refill(self, *tops):
        for top in tops:
            self.show(top + PLAIN[4:], 0.02)
        return self.learner.level


def test_what_a_match_left_is_no_thing_to_bring_down_though_it_will_not_go_off():
    level = Level("RRGRB BWRYP GBPW1 YPWGB WGYBP", four="nothing")
    assert level.match_four("Y2PWB BWGYP GBPW1 YPWGB WGYBP").layers.drops == {(2, 4)}


def test_a_thing_to_bring_down_is_no_special_though_a_match_above_it_changes_its_look():
    believed = Level("RRGRB BWRYP GBPWY Y1WGB WGYBP").match_four("YRPWB BWGYP GBPWY Y2WGB WGYBP")
    assert (believed.layers.drops, believed.specials) == ({(3, 1)}, {})


def test_a_thing_that_lies_at_the_bottom_for_two_moves_is_not_to_be_brought_down():
    level, drops = Level(FOUR[:-1] + "1"), []
    for _ in range(2):
        drops.append(level.match_four(FOUR.replace("RRGRB BWR", "YGPWB BWG")[:-1] + "1").layers.drops)
        level.show(FOUR[:-1] + "1")
    assert drops == [{(4, 4)}, set()]


def test_dealt_things_that_would_not_go_off_say_nothing_of_what_a_match_leaves():
    rows, targets = "RRGRB BWRYP GBPWY YPWGB 1GYB2", Layers(targets=frozenset({Cell(3, 3)}))
    level = Level(rows)
    level.make(THE_FOUR)
    level.show(rows)
    for thing, beside in (Cell(4, 0), Cell(4, 1)), (Cell(4, 4), Cell(4, 3)):
        believed = level.believed(Board(level.last.board.cells, layers=targets), moves_left=20)
        assert thing in believed.specials
        level.learner.note_order(believed, swap := Swap(*sorted((thing, beside))))
        level.learner.note_result(swap, is_taken=False, is_fair=True)
    assert Cell(0, 1) in level.match_four("Y3PWB BWGYP GBPWY YPWGB 1GYB2").specials


def test_a_piece_that_keeps_its_kind_is_the_special_that_its_match_is_known_to_leave():
    believed = Level(FOUR, four="matched row").match_four("YrPWB BWGYP GBPWY YPWGB WGYBP")
    assert (believed[0, 1], believed.specials) == ("R", {(0, 1): Special.MATCHED_ROW})


def test_a_special_is_taken_to_clear_what_another_of_its_match_was_seen_to():
    level = Level(FOUR)
    assert level.match_four("Y1PWB BWGYP GBPWY YPWGB WGYBP").specials[0, 1].words == "swapped row"
    level.make(Swap(Cell(0, 1), Cell(1, 1)))
    level.show("Y?PWB ????? G?PWY Y?WGB W?YBP")
    level.believed()
    level = Level(FOUR, level.learner)
    assert level.match_four("Y2PWB BWGYP GBPWY YPWGB WGYBP").specials[0, 1].words == "swapped cross"


@pytest.mark.parametrize(("four", "levels"), [("swapped row", 5), ("unknown", 3)])
def test_a_special_that_fails_is_tried_in_every_level_only_if_its_match_is_known_to_leave_one(four, levels):
    learner, tried = Level(FOUR, four=four).learner, 0
    for _ in range(5):
        level = Level(FOUR, learner)
        tried += bool(level.match_four("Y1PWB BWGYP GBPWY YPWGB WGYBP").specials)
        for _ in range(2):
            level.make(Swap(Cell(0, 1), Cell(1, 1)), is_taken=False)
        assert not level.believed().specials
    assert tried == levels


def test_tiantians_rules_are_a_prior_that_its_player_can_correct():
    learner = Learner(PlayChoices(specials=True), WordedRules(five="swapped kind"))
    board = Board(Board(PLAIN.split()).showing({Cell(0, 0): SPECIAL}).cells, {Cell(0, 0): Special.CROSS})
    assert learner.rules.leaves == {Match.FOUR: Special.BLAST, Match.FIVE: Special.SWAPPED_KIND}
    assert Level(PLAIN, learner).believed(board).specials == {Cell(0, 0): Special.SWAPPED_KIND}
    assert learner.worded_rules == WordedRules(five="swapped kind")


def test_a_kind_that_never_arrives_is_a_blocker_after_one_refused_swap():
    level = Level(PLAIN)
    assert level.refill("GRYB", "BYRG").blame(SWAP, level.last.board)
    assert level.believed().cells[2:] == ("##R#", "BY#G")


@pytest.mark.parametrize(
    ("taken", "refused", "verdict"), [(0, 2, None), (1, 3, False), (2, 3, None), (3, 1, True)]
)
def test_a_kind_that_falls_is_judged_by_its_swaps(taken, refused, verdict):
    level = Level(PLAIN).refill("GRYB", "BYRX", "RGBY")
    for _ in range(taken):
        level.note_taken("X", set())
    for _ in range(refused):
        level.blame(SWAP, Board(PLAIN.split()), "X")
    assert level.is_piece.get("X") is verdict


def doubting_x():
    return Level(PLAIN, Learner(PlayChoices(), WordedRules(), doubted_blockers=frozenset("X")))


def test_a_doubted_blocker_that_falls_is_one_again_after_two_refusals():
    level = doubting_x()
    blames = [level.refill("GRYB", "BYRX", "RGBY").blame(SWAP, level.last.board, "X") for _ in range(2)]
    assert blames == [False, True]
    assert Cell(2, 0) in level.believed().layers.blockers


def test_one_levels_blocker_is_tried_in_the_next_when_no_other_move_is_left():
    level = doubting_x()
    assert level.believed().layers.blockers
    level.learner.level.forgive()
    assert level.believed() == level.last.board


def with_layers(rows, **layers):
    return Board(
        rows.split(), layers=Layers(**{name: frozenset(map(Cell._make, it)) for name, it in layers.items()})
    )


def test_ground_that_no_match_wears_is_no_target():
    level, board = Level(FOUR), with_layers(FOUR, targets=[(0, 0)])
    for _ in range(4):
        assert level.believed(board).layers.targets == {(0, 0)}
        level.learner.level.note_taken("R", {Cell(0, 0)})
    assert not level.believed(board).layers.targets


@pytest.mark.parametrize(("count", "believed"), [(1, 0), (5, 5)])
def test_a_stray_target_in_a_level_that_began_with_none_is_not_played_for(count, believed):
    level = Level(FOUR)
    level.believed()
    assert (
        len(level.believed(with_layers(FOUR, targets=[(4, col) for col in range(count)])).layers.targets)
        == believed
    )


def test_a_goal_that_does_not_show_is_sought_in_the_lowest_cells_not_yet_cleared():
    level = Level("RRGRB BWRYP GBPWY YPWGB WWYBP")
    level.tracker.note_taken(level.last.board, Swap(Cell(3, 2), Cell(4, 2)), PLAIN_RULES)
    assert level.believed(goal_left=2).layers.targets == {(4, 3), (4, 4)}


def test_a_goal_that_is_left_when_every_cell_has_been_cleared_is_sought_at_the_bottom_again():
    level = Level(FOUR)
    level.tracker.clears.update(level.tracker.kinds.keys())
    assert level.believed(goal_left=5).layers.targets == {(4, col) for col in range(5)}


def test_a_piece_that_hangs_over_an_empty_shaft_is_locked():
    rows, empty = "RGBY GBYR B?RG Y?G?", [(2, 1), (3, 1), (3, 3)]
    level = Level(rows)
    assert level.believed(with_layers(rows, empty=empty)).layers.locked == {(1, 1)}
    level.show(stirred := rows.replace("GBYR", "GRYR"))
    assert not level.believed(with_layers(stirred, empty=empty)).layers.locked


def test_a_piece_that_never_changes_and_spoils_a_line_is_scenery_until_no_move_is_left():
    level = Level(PLAIN)
    for rows in ("BYRG YBGR XGBY RGYB", "RGBY GRYB XRYB GBRY", PLAIN):
        level.show(rows, 0.02)
    assert level.learner.level.blame(SWAP, level.last.board, "X", {Cell(2, col) for col in range(4)})
    assert level.believed().cells[2] == "#XRX"
    level.learner.level.forgive()
    assert level.believed().cells[2] == "XXRX"


def with_a_hued_thing():
    level = Level(PLAIN, four="nothing")
    level.show("RGBY GRYB 1XRX BYXG", hues={Cell(2, 0): "X"})
    return level


def test_an_unknown_thing_is_matched_by_its_hues_until_that_is_refused():
    level = with_a_hued_thing()
    assert level.believed()[2, 0] == "X"
    level.make(SWAP, is_taken=False)
    assert level.believed()[2, 0] == "?"


@pytest.mark.parametrize("has_bombs", [False, True])
def test_it_is_a_bomb_only_in_a_game_that_has_shown_fuses_and_urgent_once_its_look_has(has_bombs):
    level, bombs = with_a_hued_thing(), {(2, 0)} if has_bombs else set()
    assert level.believed(has_bombs=has_bombs).layers[-2:] == (bombs, set())
    for _ in range(3):
        level.tracker.note_order()
    assert level.believed(has_bombs=has_bombs).layers[-2:] == (bombs, set())
    assert level.believed(has_bombs=has_bombs, bomb_looks=(1,)).layers[-2:] == (bombs, bombs)


@pytest.mark.parametrize(("counts", "are_drops"), [((6, 5, 4, 3), True), ((45, 42, 39), False)])
def test_a_goal_that_falls_faster_than_things_come_down_is_of_hidden_targets(counts, are_drops):
    level = Level("RRGRB BWRYP GBPW1 YPWGB WGYBP", four="nothing")
    layers = [level.believed(goal_left=count).layers for count in counts][-1]
    assert (bool(layers.drops), bool(layers.targets)) == (are_drops, not are_drops)


@pytest.mark.parametrize(("counts", "is_played_for"), [({}, False), ({"goal_left": 1}, True)])
def test_ground_is_not_played_for_in_a_level_that_counts_only_kinds(counts, is_played_for):
    level, board = Level(FOUR), with_layers(FOUR, targets=[(0, 0)])
    assert bool(level.believed(board, wanted=(("R", 9),), **counts).layers.targets) is is_played_for
    assert level.believed(board, wanted=(("R", 0),)).layers.targets


def test_ground_is_played_for_beside_a_kinds_count_that_may_be_its_own():
    board = with_layers(FOUR, targets=[(4, col) for col in range(5)])
    assert Level(FOUR).believed(board, wanted=(("R", 6),)).layers.targets == board.layers.targets


@pytest.mark.parametrize("locked", [[], [(4, 0)]])
def test_a_target_that_turns_up_is_a_spark_unless_the_level_began_with_locks(locked):
    level = Level(FOUR)
    level.believed(with_layers(FOUR, locked=locked))
    assert bool(level.believed(with_layers(FOUR, targets=[(4, 0)])).layers.targets) is bool(locked)


def test_a_goal_that_is_called_ground_leaves_nothing_to_bring_down():
    layers = Level("RRGRB BWRYP GBPW1 YPWGB WGYBP").believed(goal_left=5, goal_is_ground=True).layers
    assert (layers.drops, layers.targets) == (set(), {(4, col) for col in range(5)})


def test_a_blocker_that_no_clear_wears_is_a_wall_but_clears_before_it_came_do_not_count():
    rows = FOUR[:-1] + "#"
    level, board = Level(FOUR), with_layers(rows, blockers=[(4, 4)])
    level.tracker.clears_beside[4, 4] = 9
    layers = level.believed(board).layers
    assert (layers.blockers, layers.cracked) == ({(4, 4)}, set())
    level.tracker.clears_beside[4, 4] += 6
    assert level.believed(board) == Board(rows.split())


def test_what_cannot_be_read_is_locked_too_if_it_hangs_over_a_row_of_empty_cells():
    rows, empty = "RGBY #?## ???# ####", [(2, 0), (2, 1), (2, 2)]
    assert Level(rows).believed(with_layers(rows, empty=empty)).layers.locked == {(1, 1)}


def test_a_refused_swap_of_an_unread_piece_makes_no_blockers_of_the_unread():
    level, unread = Level(PLAIN), Board(PLAIN.replace("XXRX", "XX?X").split())
    level.refill("GRYB", "BYRX", "RGBY").blame(SWAP, unread)
    assert not level.believed(unread).layers.blockers


def test_a_swap_that_makes_a_line_anyway_does_not_show_that_a_special_is_set_off_by_swapping():
    level, makes_a_line = Level(FOUR), Swap(Cell(0, 1), Cell(1, 1))
    level.match_four("W1WBY BWGYP GBPWY YPWGB WGYBP")
    level.tracker.note_order()
    level.believed(moves_left=20)
    assert level.learner.advice.trials == {Swap(Cell(0, 0), Cell(0, 1)), Swap(Cell(0, 1), Cell(0, 2))}
    level.make(makes_a_line)
    assert level.learner.worded_rules.four == "unknown"


@pytest.mark.parametrize(
    ("four", "grain", "special"),
    [
        ("swapped row", None, "swapped row"),
        ("swapped row", "column", "swapped column"),
        ("swapped area", "column", "swapped area"),
    ],
)
def test_a_stripe_is_taken_to_clear_the_way_that_its_picture_runs(four, grain, special):
    level, after = Level(FOUR, four=four), "Y1PWB BWGYP GBPWY YPWGB WGYBP"
    level.make(THE_FOUR)
    level.show("____" + after[4:], 0.1)
    level.show(after, grains={Cell(0, 1): grain} if grain else {})
    assert level.believed().specials[0, 1].words == special


def test_a_look_that_came_with_the_level_is_a_special_once_a_match_leaves_another_elsewhere():
    level = Level("RRGRB BWRYP GBPW1 YPWGB WGYBP", four="swapped row")
    assert Cell(0, 1) in level.match_four("Y1PWB BWGYP GBPW1 YPWGB WGYBP").specials


@pytest.mark.parametrize("goal_is_ground", [False, True])
def test_where_the_goal_is_ground_a_thing_that_came_with_the_level_is_tried_as_a_special(goal_is_ground):
    level = Level("RRGRB BWRYP GBPW1 YPWGB WGYBP", four="swapped row")
    level.tracker.note_order()
    assert bool(level.believed(goal_left=9, goal_is_ground=goal_is_ground).specials) is goal_is_ground


def test_a_crowd_of_one_look_is_tried_once_as_specials_before_it_is_left_for_a_kind():
    level, crowd = Level(FOUR, four="swapped row"), "Y1PWB B1GY1 GB1WY 1PWG1 WGYBP"
    assert len(level.match_four(crowd).specials) == 6
    level.make(Swap(Cell(0, 0), Cell(0, 1)), is_taken=False)
    level.show(crowd)
    assert not level.believed().specials
