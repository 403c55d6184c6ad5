from types import SimpleNamespace

import numpy as np
import pytest

from solver import Cell
from vision import Palette, tiantian_palette
from vision.kinds import Content
from vision.patches import RADIUS, opponent
from vision.track.grounds import Grounds

COLOURS = {"p": 200, "t": 120, "d": 40}  # Plain, a target, and a target's upper layer.
ALL = np.ones((1, 8), bool)


class Row:
    """Eight cells, of which the model says the same whatever they show."""

    def __init__(self, grounds, chance, earlier=None, kinds=3, has_blockers=False):
        self.chance, self.kinds, self.has_blockers = chance, kinds, has_blockers
        self.things = ~ALL
        self.grounds = Grounds(self.survey(grounds), earlier and earlier.grounds)
        self.show(grounds)

    def survey(self, grounds):
        patches = np.tile(np.float32([COLOURS[each] for each in grounds])[:, None, None], (1, 3, 100))
        return SimpleNamespace(
            targets=~ALL,
            specials=~ALL,
            blockers=ALL * self.has_blockers,
            pieces=~self.things,
            things=self.things,
            kinds=ALL * np.arange(8) % self.kinds,
            patches=patches,
            grounds=opponent(patches[..., :1]),
        )

    def show(self, grounds, matched=()):
        if matched:
            self.grounds.note_match(Cell(0, col) for col in matched)
        guess = SimpleNamespace(
            contents=ALL * Content.PIECE,
            target_chances=ALL * self.chance,
            special_chances=ALL * 0,
            flat_coverage=np.tile(RADIUS < 0.4, (8, 1)),
        )
        self.grounds.observe(guess, self.survey(grounds), ALL, tiantian_palette())
        return "".join("x" if each else "." for each in self.grounds.targets[0])


def test_a_ground_that_the_model_misses_is_a_target_wherever_it_lies_once_some_has_worn():
    row = Row("tttppptt", 0.05)
    assert row.show("tttppptt") == "........"
    assert row.show("pppppptt", matched=(0, 1, 2)) == "......xx"


def test_a_plain_ground_that_passes_for_a_target_is_none_once_it_has_outlasted_a_match():
    row = Row("pppppptt", 0.9)
    assert row.show("pppppptt") == "xxxxxxxx"
    assert row.show("pppppptt", matched=(0, 1, 2))[:6] == "......"


def test_a_second_layer_is_still_a_target():
    row = Row("dddtttpp", 0.3)
    row.show("dddppppp", matched=(3, 4, 5))
    assert row.show("tttppppp", matched=(0, 1, 2)) == "xxx....."


def test_a_glow_that_passes_proves_nothing():
    row = Row("pppppppp", 0.02)
    row.show("tttppppp")
    assert row.show("pppppppp") == "........"


def test_a_ground_that_has_worn_is_known_at_once_in_the_next_level():
    first = Row("tttppptt", 0.05)
    first.show("pppppptt", matched=(0, 1, 2))
    assert Row("ptptpppp", 0.05, earlier=first).show("ptptpppp") == ".x.x...."


def grey(letter):
    return (COLOURS[letter],) * 3


@pytest.mark.parametrize(("kinds", "colours"), [(3, (grey("t"),)), (1, ())])
def test_a_worn_colour_is_kept_once_it_has_outlasted_more_play_and_unless_one_kind_lent_it(kinds, colours):
    row = Row("tttppppp", 0.05, kinds=kinds)
    row.show("pppppppp", matched=(0, 1, 2))
    assert row.grounds.proved(Palette(())).targets == ()
    for _ in range(2):
        row.show("pppppppp", matched=(5, 6, 7))
    assert row.grounds.proved(Palette(())).targets == colours


def test_only_the_colour_that_outlasts_matches_is_forgotten():
    row, palette = Row("pppppppp", 0.05), Palette((), (grey("p"), grey("t")))
    row.show("pppppppp", matched=range(8))
    assert row.grounds.proved(palette) is palette
    row.show("pppppppp", matched=range(8))
    assert row.grounds.proved(palette).targets == (grey("t"),)


@pytest.mark.parametrize(
    ("count", "targets"),
    [(4, "xxxx...."), (3, "xxx....."), (2, "xx......"), (1, "xx......"), (40, "xxx.....")],
)
def test_the_least_sure_give_way_to_the_games_counter_if_it_may_be_of_targets(count, targets):
    row = Row("tttttppp", np.array([0.99, 0.99, 0.5, 0.3, 0.2, 0.01, 0.01, 0.01]))
    row.grounds.note_count(count, 0)
    assert row.show("tttttppp") == targets


def test_a_counter_that_has_agreed_again_and_again_overturns_a_surer_target():
    row = Row("tttttppp", np.array([0.99, 0.99, 0.99, 0.99, 0.97, 0.01, 0.01, 0.01]))
    for count in (6, 5, 4):
        row.grounds.note_count(count, 0)
    assert row.show("tttttppp") == "xxxx...."


def test_targets_that_may_lie_under_blockers_are_not_sought_elsewhere():
    row = Row("tttttppp", np.array([0.99, 0.99, 0.5, 0.3, 0.2, 0.01, 0.01, 0.01]), has_blockers=True)
    row.grounds.note_count(4, 0)
    assert row.show("tttttppp") == "xxx....."


def test_they_are_sought_beside_blockers_once_the_counter_has_shown_that_none_lies_under_those():
    row = Row("tttttppp", np.array([0.99, 0.99, 0.5, 0.3, 0.2, 0.01, 0.01, 0.01]), has_blockers=True)
    for count in (3, 4):
        row.grounds.note_count(count, 0)
    assert row.show("tttttppp") == "xxxx...."


def test_a_level_that_goes_on_with_its_targets_gone_has_one_where_it_is_least_sure():
    row = Row("tttppppd", np.array([0.9] * 3 + [0.02] * 4 + [0.2]))
    assert row.show("pppppppd", matched=(0, 1, 2)) == "........"
    assert row.show("pppppppd", matched=(3, 4, 5)) == ".......x"


def test_a_counter_that_has_been_near_the_belief_is_heeded_down_to_the_last_target():
    row = Row("tttttppp", np.array([0.99, 0.7, 0.7, 0.7, 0.7, 0.01, 0.01, 0.01]))
    row.grounds.note_count(5, 0)
    row.grounds.note_count(1, 0)
    assert row.show("tttttppp") == "x......."


def test_a_backdrop_that_spoils_part_of_a_plain_cell_does_not_make_it_a_target():
    row = Row("tttppppt", 0.9)
    row.show("pppppppt", matched=range(6))
    plain = row.survey

    def with_a_cloud(grounds):
        survey = plain(grounds)
        survey.patches[6, :, :30] = 0
        return survey

    row.survey = with_a_cloud
    assert row.show("pppppppt") == ".......x"


@pytest.mark.parametrize(("chance", "targets"), [(0.9, "xx"), (0.02, ".x")])
def test_under_a_thing_that_has_come_a_target_has_gone_if_the_model_no_longer_sees_it(chance, targets):
    row = Row("tttttttt", 0.9)
    row.things, row.chance = np.arange(8)[None] == 0, np.float32([chance] + [0.9] * 7)
    assert row.show("tttttttt")[:2] == targets
