"""No rule that play learned is final, and none that the user set is rewritten."""

import pytest

from solver import (
    Board,
    Cell,
    Footing,
    Layers,
    Match,
    Reach,
    Rules,
    SetOff,
    Special,
    Swap,
    Tap,
    cleared_by,
    foreseen,
    without_pieces,
)
from swappilot.learning.belief import SURE
from swappilot.learning.records import MoveRecord
from swappilot.learning.rules import RuleLearner
from swappilot.profiles import WordedRules


def learner_of(*fixed, **words):
    return RuleLearner(WordedRules(**words).known, frozenset(WordedRules.NAMES[key] for key in fixed))


def worded(learner):
    return WordedRules.of_known(learner.known)


def as_under(rules, rows, swap, **layers):
    before = Board(rows.split(), layers=Layers(**layers))
    after = foreseen(before, swap, rules)
    refilled = after.showing({cell: "OK"[sum(cell) % 2] for cell in after.unread})
    return lambda learner: learner.study_swap(MoveRecord(before, swap, refilled))


def beside_a_blocker(rules):
    swap = Swap(Cell(3, 2), Cell(4, 2))
    return as_under(rules, "RGBYP G#YBR BYPRG WWRWB YPWGY", swap, blockers=frozenset({Cell(1, 1)}))


def on_targets(rules):
    swap, targets = Swap(Cell(3, 2), Cell(4, 2)), frozenset({Cell(3, 0), Cell(3, 1)})
    return as_under(rules, "RGBYP GRYBR BYPRG WWRWB YPWGY", swap, targets=targets)


def under_a_wall(rules):
    blockers = frozenset(Cell(0, col) for col in range(5))
    return as_under(rules, "##### GRYBR BYPRG WWRWB YPWGY", Swap(Cell(3, 2), Cell(4, 2)), blockers=blockers)


def under_a_lock(rules):
    swap = Swap(Cell(3, 2), Cell(4, 2))
    return as_under(rules, "RGBYP GRYBR BYPRG WWRWB YPWGY", swap, locked=frozenset({Cell(2, 1)}))


def through_a_lock(rules):
    swap = Swap(Cell(3, 2), Cell(4, 2))
    return as_under(rules, "RGBYP GRYBR BYPRG WWRWB YPWGY", swap, locked=frozenset({Cell(3, 1)}))


def under_a_hole(rules):
    return as_under(rules, "RGBYP GRYBR ##PRG WWRWB YPWGY", Swap(Cell(3, 2), Cell(4, 2)))


def on_cracked_targets(rules):
    swap, targets = Swap(Cell(3, 2), Cell(4, 2)), frozenset({Cell(3, 0), Cell(3, 1)})
    return as_under(rules, "RGBYP GRYBR BYPRG WWRWB YPWGY", swap, targets=targets, cracked=targets)


def with_a_blocker_left_alone(*new):
    before = Board(
        ["#GBYP", "GRYBR", "BYPRG", "YWRWB", "RPWGY"], layers=Layers(blockers=frozenset({Cell(0, 0)}))
    )
    swap = Swap(Cell(3, 2), Cell(4, 2))
    after = foreseen(before, swap).showing(dict.fromkeys(new, "#"))
    after = Board(after.cells, layers=Layers(blockers=before.layers.blockers.union(new)))
    return lambda learner: learner.study_swap(MoveRecord(before, swap, after))


def beside_a_square_at_rest(learner):
    for rows in ("YYWGB YYGBP GBPWY", "YYWGB YYGBP GBPWR"):
        learner.note_rest(Board(rows.split()))


@pytest.mark.parametrize("is_fixed", [False, True])
@pytest.mark.parametrize(
    ("key", "wrong", "evidence", "right"),
    [
        ("falling", "diagonal", beside_a_blocker(Rules()), "straight"),
        ("falling", "straight", beside_a_blocker(Rules(slides=True)), "diagonal"),
        ("targets", "single", on_targets(Rules(layered_targets=True)), "layered"),
        ("targets", "layered", on_targets(Rules()), "single"),
        ("targets", "layered", on_cracked_targets(Rules(layered_targets=2)), "deep"),
        ("refills", "top", under_a_wall(Rules(dispenses=True)), "everywhere"),
        ("refills", "everywhere", under_a_wall(Rules()), "top"),
        ("locks", "holding", under_a_lock(Rules(lock_footing=Footing.FALLING)), "falling"),
        ("locks", "holding", under_a_lock(Rules(lock_footing=Footing.PASSED)), "passed"),
        ("footing", "holding", beside_a_blocker(Rules(blocker_footing=Footing.FALLING)), "falling"),
        ("footing", "holding", beside_a_blocker(Rules(blocker_footing=Footing.PASSED)), "passed"),
        ("locks", "falling", under_a_lock(Rules()), "holding"),
        ("captives", "cleared", through_a_lock(Rules(locks_shield=True)), "freed"),
        ("captives", "freed", through_a_lock(Rules()), "cleared"),
        ("holes", "open", under_a_hole(Rules(holes_hold=True)), "holding"),
        ("holes", "holding", under_a_hole(Rules()), "open"),
        ("growth", "none", with_a_blocker_left_alone(Cell(0, 1)), "spreading"),
        ("square", "swapped area", beside_a_square_at_rest, "nothing"),
        ("four", "swapped row", lambda learner: learner.note_long_match(left_a_special=False), "unknown"),
        ("four", "matched row", lambda learner: learner.note_kindless(Match.FOUR), "unknown"),
        ("cascades", "flat", lambda learner: learner.weigh("combos", {True: SURE}), "rising"),
    ],
)
def test_a_rule_gives_way_to_evidence_unless_it_is_the_users(key, wrong, evidence, right, is_fixed):
    learner = learner_of(*[key] * is_fixed, **{key: wrong})
    evidence(learner)
    assert getattr(worded(learner), key) == wrong
    for _ in range(11):
        evidence(learner)
    assert getattr(worded(learner), key) == (wrong if is_fixed else right)
    assert learner.rules_to_play_by.four == worded(learner).believed().four


@pytest.mark.parametrize("is_fixed", [False, True])
def test_specials_that_were_found_not_to_combine_get_one_more_try_in_each_run(is_fixed):
    learner = learner_of(*["together"] * is_fixed, four="swapped row", together="apart")
    assert learner.rules.combines is not is_fixed
    learner.weigh("combines", {False: SURE})
    assert (learner.rules.combines, worded(learner).together) == (False, "apart")


def test_where_moves_are_counted_the_usual_specials_are_played_for_before_one_is_seen():
    learner = learner_of(five="nothing")
    assert learner.rules_to_play_by.leaves == {}
    learner.is_hopeful = True
    assert set(learner.rules_to_play_by.leaves) == {Match.FOUR, Match.CORNER}
    assert worded(learner) == WordedRules(five="nothing")


def test_specials_are_played_for_only_while_long_matches_leave_them():
    learner = learner_of(four="swapped row")
    for _ in range(4):
        assert learner.rules_to_play_by.leaves
        learner.note_long_match(left_a_special=False)
    assert not learner.rules_to_play_by.leaves
    assert worded(learner).four == "swapped row"
    learner.note_long_match(left_a_special=True)
    assert learner.rules_to_play_by == learner.rules


def best_reach(before, move, after, *, are_empty=True):
    before, after = Board(before.split()), Board(after.split())
    after = Board(after.cells, layers=Layers(empty=after.unread if are_empty else frozenset()))
    [cell], way = (
        (it for it in move if before[it] == "*"),
        SetOff.TAPPED if len(move) == 1 else SetOff.SWAPPED,
    )
    fits = {it: MoveRecord(before, move, after).fit_with(cell, Special.of(way, it), Rules()) for it in Reach}
    [best] = (reach for reach in Reach if fits[reach] == max(fits.values()))
    return best


@pytest.mark.parametrize("are_empty", [True, False], ids=["empty", "under sparks"])
def test_what_a_special_clears_is_seen_where_nothing_falls_after_it(are_empty):
    before, after = "Y*PWB BWGYP GBPWY YPWGB WGYBP", "Y?PWB ????? G?PWY Y?WGB W?YBP"
    assert best_reach(before, Swap(Cell(0, 1), Cell(1, 1)), after, are_empty=are_empty) is Reach.CROSS


def test_an_area_is_seen_at_the_boards_edge():
    before, after = "YRPWB BWGYP GBPWY YPWGB WG*BP", "YRPWB BWGYP GBPWY YP??? WG???"
    assert best_reach(before, Swap(Cell(4, 2), Cell(4, 3)), after) is Reach.AREA


@pytest.mark.parametrize("kind", "RBW")
def test_a_special_that_chooses_a_kind_itself_clears_a_kind(kind):
    before, after = "RYRWB BRGRP GB*WR RPWGB WRYBR", "RYRWB BRGRP GBW?R RPWGB WRYBR".replace(kind, "?")
    assert best_reach(before, Swap(Cell(2, 2), Cell(2, 3)), after) is Reach.KIND


def test_a_cascade_that_was_not_foreseen_is_no_evidence_for_a_larger_blast():
    before = "YRPWB BWGYP GBPWY YP*GB WGYBP"
    after = "PGRBW RBYRG WWBYP GBPWY WGYBP"  # The row went, and then most of the two top ones.
    assert best_reach(before, Tap(Cell(3, 2)), after) is Reach.ROW


def matched(special):
    """A swap that clears the piece at (3, 1), on a board with a far target."""
    rows, swap = ["RGBYPG", "GRYBRP", "BYPRGY", "WWRWBP", "YPWGYB", "GBYPRG"], Swap(Cell(3, 2), Cell(4, 2))
    layers, cell = Layers(targets=frozenset({Cell(5, 5)})), Cell(3, 1)
    after = foreseen(Board(rows, {cell: special}, layers), swap, Rules(square=special))
    refilled = after.showing({cell: "OK"[sum(cell) % 2] for cell in after.unread})
    return MoveRecord(Board(rows, layers=layers), swap, refilled), cell


@pytest.mark.parametrize(
    ("upright", "stripes"), [(Special.MATCHED_ROW, "turning"), (Special.MATCHED_COLUMN, "fixed")]
)
def test_whether_a_stripe_turns_with_its_match_is_learned(upright, stripes):
    learner = learner_of()
    for _ in range(6):  # A cleared column is weak evidence, as a cascade could have done the same.
        learner.study_matched(*matched(Special.MATCHED_COLUMN), Match.FOUR)
        learner.study_matched(*matched(upright), Match.FOUR, is_upright=True)
    assert (worded(learner).four, worded(learner).stripes) == ("matched column", stripes)
    assert learner.rules.left_by(Match.FOUR, is_upright=True) is upright


def test_a_homing_special_is_known_by_the_far_cell_that_it_takes():
    learner = learner_of()
    for _ in range(3):
        learner.study_matched(*matched(Special.MATCHED_HOMING), Match.SQUARE)
    assert worded(learner).square == "matched homing"


def test_each_pair_of_specials_has_a_rule_of_its_own():
    learner, swap = learner_of(together="combined"), Swap(Cell(4, 2), Cell(4, 3))
    rows = ["RGBYPW", "GBYPWR", "BYPWRG", "YPWRGB", "PW**BY", "WRGBYP"]
    for special, is_plain in [(Special.TAPPED_AREA, True), (Special.TAPPED_ROW, False)] * 8:
        before = Board(rows, dict.fromkeys(swap, special))
        after = foreseen(before, swap, Rules(combines=True, plain_two_areas=is_plain))
        after = after.showing({cell: "OK"[sum(cell) % 2] for cell in after.unread})
        learner.study_swap(MoveRecord(before, swap, after))
    known = worded(learner)
    assert (known.two_areas, known.two_lines, known.two_kinds) == ("plain", "greater", "unknown")


def test_specials_are_taken_not_to_combine_only_once_two_pairs_have_proved_plain():
    learner, swap, said = learner_of(four="swapped row"), Swap(Cell(4, 2), Cell(4, 3)), []
    for special in (Special.SWAPPED_AREA, Special.SWAPPED_ROW):
        before = Board(
            ["RGBYPW", "GBYPWR", "BYPWRG", "YPWRGB", "PW**BY", "WRGBYP"], dict.fromkeys(swap, special)
        )
        after = foreseen(before, swap)
        after = after.showing({cell: "OK"[sum(cell) % 2] for cell in after.unread})
        for _ in range(8):
            learner.study_swap(MoveRecord(before, swap, after, cleared_by(before, swap)))
        said.append((worded(learner).two_areas, worded(learner).together))
    assert said == [("plain", "unknown"), ("plain", "apart")]


def the_likeliest_reach(record, cell):
    return max(Reach, key=lambda it: record.fit_with(cell, Special.of(SetOff.SWAPPED, it), Rules()))


def test_layers_that_a_cascade_wore_do_not_make_a_special_seem_to_be_homing():
    swap, rows = Swap(Cell(4, 2), Cell(5, 2)), ["RGBYPW", "GBYPWR", "BYPWRG", "YPWRGB", "PW*GBY", "WRGBYP"]
    targets = frozenset(Cell(row, col) for row in range(3) for col in range(6))
    before = Board(rows, {Cell(4, 2): Special.SWAPPED_COLUMN}, Layers(targets=targets))
    after = foreseen(before, swap)
    after = Board(after.showing({cell: "OK"[sum(cell) % 2] for cell in after.unread}).cells)
    assert the_likeliest_reach(MoveRecord(before, swap, after), Cell(4, 2)) == "column"


@pytest.mark.parametrize("special", [Special.SWAPPED_ROW, Special.SWAPPED_COLUMN])
def test_the_first_wave_tells_a_reach_that_later_cascades_have_hidden(special):
    swap, rows = Swap(Cell(4, 2), Cell(5, 2)), ["RGBYPW", "GBYPWR", "BYPWRG", "YPWRGB", "PW*GBY", "WRGBYP"]
    before = Board(rows, {Cell(4, 2): special})
    record = MoveRecord(before, swap, Board(["OKOKOK", "KOKOKO"] * 3), cleared_by(before, swap))
    assert the_likeliest_reach(record, Cell(4, 2)) == special.reach


def test_blockers_that_fall_are_seen_to_spread_too():
    rules, swap = Rules(blocker_footing=Footing.FALLING), Swap(Cell(3, 2), Cell(4, 2))
    before = Board(
        ["#GBYP", "GRYBR", "BYPRG", "WWRWB", "RPWGY"], layers=Layers(blockers=frozenset({Cell(0, 0)}))
    )
    fallen = foreseen(before, swap, rules)
    grown = Board(
        fallen.showing({Cell(1, 1): "#"}).cells, layers=Layers(fallen.layers.blockers | {Cell(1, 1)})
    )
    assert [MoveRecord(before, swap, after).has_spread(rules) for after in (fallen, grown)] == [False, True]


def test_a_special_that_flies_to_three_cells_is_homing():
    swap, rows = Swap(Cell(0, 0), Cell(0, 1)), ["*GBYPW", "GBYPWR", "BYPWRG", "YPWRGB", "PWRGBY", "WRGBYP"]
    moved, taken = Board(["G?BYPW", *rows[1:]]), {Cell(0, 1), Cell(5, 2), Cell(4, 4), Cell(5, 5)}
    record = MoveRecord(Board(rows), swap, without_pieces(moved, taken, Rules()), frozenset(taken))
    assert the_likeliest_reach(record, Cell(0, 0)) == "homing"


def test_one_special_that_was_put_down_to_the_wrong_match_does_not_rewrite_the_table():
    learner = learner_of()
    for reach in (Reach.AREA, Reach.AREA, Reach.KIND):
        learner.note_set_off(
            Match.CORNER, SetOff.SWAPPED, {each: -30 * (each is not reach) for each in Reach}
        )
    assert worded(learner).corner == "swapped area"


def test_a_new_level_soon_corrects_the_depth_of_the_last():
    learner = learner_of()
    for _ in range(12):
        on_targets(Rules(layered_targets=True))(learner)
    learner.begin_level()
    for _ in range(3):
        on_targets(Rules())(learner)
    assert worded(learner).targets == "single"


def test_two_cracked_targets_that_go_show_that_a_level_has_a_layer_less_than_the_last():
    learner, cells = learner_of(targets="deep"), frozenset({Cell(3, 0), Cell(3, 1)})
    learner.begin_level()
    rows, swap = "RGBYP GRYBR BYPRG WWRWB YPWGY", Swap(Cell(3, 2), Cell(4, 2))
    as_under(Rules(layered_targets=1), rows, swap, targets=cells, cracked=cells)(learner)
    assert worded(learner).targets != "deep"


@pytest.mark.parametrize(
    ("after", "refills", "falling"),
    [
        ("RGBYP GRYBR B#PRG YOGWB WKBGY ROYOW", "everywhere", "straight"),
        ("OGBYP RRYBR G#PRG YBGWB WKBGY ROYOW", "top", "diagonal"),
    ],
    ids=["dispensed", "slid"],
)
def test_below_one_blocker_the_columns_beside_it_tell_a_dispenser_from_a_slide(after, refills, falling):
    layers, learner = Layers(blockers=frozenset({Cell(2, 1)})), learner_of(blockers="layered")
    before = Board(["RGBYP", "GRYBR", "B#PRG", "YPGWB", "WPBGY", "RYPOW"], layers=layers)
    after = Board(after.split(), layers=layers)
    for _ in range(12):
        learner.study_swap(MoveRecord(before, Swap(Cell(5, 1), Cell(5, 2)), after))
    assert (worded(learner).refills, worded(learner).falling) == (refills, falling)


def test_one_cascade_that_looked_like_a_blast_does_not_outweigh_a_special_that_showed_no_kind():
    cell, swap = Cell(7, 1), Swap(Cell(6, 2), Cell(7, 2))
    before = Board(["RGBYP", "GRYBR", "BYPRG", "YPGBY", "RGBYP", "GRYGR", "PBWRG", "WWRYB"])
    blown = Board(before.cells, {cell: Special.MATCHED_ROW})
    record = MoveRecord(before, swap, foreseen(blown, swap), cleared_by(blown, swap))
    fresh, doubtful = learner_of(), learner_of()
    doubtful.note_kindless(Match.FOUR)
    for learner in (fresh, doubtful):
        learner.study_matched(record, cell, Match.FOUR)
    assert (worded(fresh).four, worded(doubtful).four) == ("matched row", "unknown")
