"""No rule that play learned is final, and none that the user set is rewritten."""

import pytest

from solver import SPECIAL, Board, Cell, Layers, Match, Rules, Special, Swap, foreseen
from swappilot.player import Counts
from swappilot.player.beliefs import Beliefs
from swappilot.player.proofs import Proofs
from swappilot.player.rulebook import Rulebook
from swappilot.profiles import PlayChoices, WordedRules

PLAIN = Board(["RGBY", "GRYB", "XXRX", "BYXG"])
SWAP = Swap(Cell(2, 2), Cell(3, 2))


def falls_straight(rulebook):
    rows = ["RGBYP", "G#YBR", "BYPRG", "WWRWB", "YPWGY"]
    before, swap = Board(rows, layers=Layers(blockers=frozenset({Cell(1, 1)}))), Swap(Cell(3, 2), Cell(4, 2))
    rulebook.compare(before, swap, foreseen(before, swap, Rules()), {})


def clears_a_square(rulebook):
    before, swap = Board(["RGBYP", "GBYPR", "BYPRG", "WWRYB", "WPWGY"]), Swap(Cell(4, 1), Cell(4, 2))
    rulebook.compare(before, swap, foreseen(before, swap, Rules(square=Special.SWAPPED_AREA)), {})


@pytest.mark.parametrize("is_fixed", [False, True])
@pytest.mark.parametrize(
    ("key", "wrong", "evidence", "right"),
    [
        ("falling", "diagonal", falls_straight, "straight"),
        ("square", "nothing", clears_a_square, "swapped area"),
        ("four", "swapped row", lambda rulebook: rulebook.note_long_match(left_a_special=False), "unknown"),
        ("four", "matched row", lambda rulebook: rulebook.note_kindless(Match.FOUR), "unknown"),
        ("cascades", "flat", lambda rulebook: rulebook.note_counts(Counts(combos=True)), "rising"),
    ],
)
def test_a_rule_gives_way_to_evidence_unless_it_is_the_users(key, wrong, evidence, right, is_fixed):
    rulebook = Rulebook(WordedRules(**{key: wrong}), frozenset([key] * is_fixed))
    for _ in range(12):
        evidence(rulebook)
    assert getattr(rulebook.worded, key) == (wrong if is_fixed else right)
    assert rulebook.rules_to_play_by.four == rulebook.worded.believed().four


@pytest.mark.parametrize("is_fixed", [False, True])
def test_specials_that_were_found_not_to_combine_get_one_more_try_in_each_run(is_fixed):
    rulebook = Rulebook(WordedRules(four="swapped row", together="apart"), frozenset(["together"] * is_fixed))
    assert rulebook.rules.combines is not is_fixed
    rulebook.note_refused_pair()
    assert (rulebook.rules.combines, rulebook.worded.together) == (False, "apart")


def test_the_users_rule_is_played_by_in_tiantian():
    beliefs = Beliefs(PlayChoices(specials=True), WordedRules(five="swapped kind"), frozenset({"rules.five"}))
    board = Board(PLAIN.showing({Cell(0, 0): SPECIAL}).cells, {Cell(0, 0): Special.CROSS})
    assert beliefs.rules.leaves == {Match.FOUR: Special.BLAST, Match.FIVE: Special.SWAPPED_KIND}
    assert beliefs.applied_to(board, None, Counts(), "drag").specials == {Cell(0, 0): Special.SWAPPED_KIND}


def after_every_kind_has_fallen(proofs):
    for top in ("RGBY", "GRYB", "BYRX", "RGBY"):
        proofs.update(Board([top, *PLAIN.cells[1:]]))
    return proofs


@pytest.mark.parametrize(
    ("taken", "refused", "verdict"), [(0, 2, None), (1, 3, False), (2, 3, None), (3, 1, True)]
)
def test_a_kind_that_falls_is_judged_by_its_swaps(taken, refused, verdict):
    proofs = after_every_kind_has_fallen(Proofs())
    for _ in range(taken):
        proofs.note_taken("X")
    for _ in range(refused):
        proofs.blame(SWAP, PLAIN, "X")
    assert proofs.is_piece.get("X") is verdict


def test_a_doubted_blocker_that_falls_is_one_again_after_two_refusals():
    proofs = after_every_kind_has_fallen(Proofs(frozenset("X")))
    assert [proofs.blame(SWAP, PLAIN, "X") for _ in range(2)] == [False, True]
    assert Cell(2, 0) in after_every_kind_has_fallen(proofs).corrected(PLAIN, None).layers.blockers


def test_one_levels_blocker_is_tried_in_the_next_when_no_other_move_is_left():
    proofs = Proofs(frozenset("X"))
    proofs.update(PLAIN)
    assert proofs.corrected(PLAIN, None).layers.blockers
    proofs.forgive()
    assert proofs.corrected(PLAIN, None) == PLAIN
