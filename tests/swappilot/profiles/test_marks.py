"""A file tells what the user set from what swappilot did."""

import pytest

from solver import TARGET_RULES, Special
from swappilot.profiles import (
    CounterPlaces,
    Keeper,
    Pace,
    PlayChoices,
    Timing,
    WordedRules,
    store,
    tiantian_profile,
)

LEARNED = {
    "timing": Timing(hold_s=0.27, rest_s=0.17),
    "rules": WordedRules(four="swapped row"),
    "counters": CounterPlaces(score=(9.5, 7.5)),
}


def edited(old, new, **tables):
    path = store.save("game", tiantian_profile().changed(**{"play": PlayChoices(), **LEARNED, **tables}))
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")
    return Keeper.open("game")


@pytest.mark.parametrize(
    ("old", "new", "key"),
    [
        ("0.27", "0.3", "timing.hold_s"),
        ('"drag"', '"clicks"', "timing.gesture"),
        ('four = "swapped row"', 'four = "Nothing"', "rules.four"),
        ("[9.5, 7.5]", "[50, 5]", "counters.score"),
        ("targets = []", "targets = [[1, 2, 3]]", "ground.targets"),
    ],
)
def test_an_edit_is_the_users_and_outlasts_what_play_learns(old, new, key):
    keeper = edited(old, new)
    value = keeper.profile.learnable[key]
    for hold_s in (0.05, 0.08):
        learned = {"timing": Timing(hold_s=hold_s, rest_s=0), "rules": WordedRules(four="tapped row")}
        profile = keeper.profile.having_learned(**learned, counters=CounterPlaces(score=(1, 1)))
        keeper.keep(profile.having_seen(tiantian_profile().palette))
    saved = store.load("game")
    assert (saved.chosen, saved.learnable[key], saved.timing.rest_s) == ({key}, value, 0)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("hold_s = 0.27", ""),
        ('four = "swapped row"', 'four = "unknown"'),
        ("0.27", "0.270"),
        ('"drag"', "'Drag'"),
    ],
)
def test_a_value_that_is_taken_out_or_only_respelled_is_plays(old, new):
    assert edited(old, new).profile.chosen == set()


@pytest.mark.parametrize("pace", Pace)
def test_a_pace_that_was_chosen_is_told_from_the_same_as_a_default(pace):
    other = min(set(Pace) - {pace})
    assert edited("rows = 7", "rows = 8", play=PlayChoices(pace=pace)).profile.chosen == set()
    profile = edited(f'pace = "{other}"', f'pace = "{pace}"', play=PlayChoices(pace=other)).profile
    assert (profile.play.pace, profile.chosen) == (pace, {"play.pace"})


@pytest.mark.parametrize(
    ("written", "specials", "pace", "overlap"),
    [
        ("careful", False, "auto", "unknown"),
        ("fast", True, "fast", "unknown"),
        ("fast", False, "fast", "unknown"),
        ("careful", True, "careful", "unknown"),
    ],
)
def test_an_earlier_formats_default_pace_becomes_auto_and_any_other_stays(written, specials, pace, overlap):
    keeper = edited("version = 5", "version = 2", play=PlayChoices(pace=written, specials=specials))
    keeper.keep(keeper.profile)
    for profile in keeper.profile, store.load("game"):
        assert (profile.play.pace, profile.timing.overlap) == (pace, overlap)


def test_a_file_of_an_earlier_format_gets_its_marks_though_nothing_was_learned():
    keeper = edited("version = 5", "version = 2", rules=WordedRules(four="nothing", five="tapped row"))
    keeper.keep(keeper.profile)
    assert "version = 5" in keeper.path.read_text(encoding="utf-8")
    chosen = store.load("game").chosen
    assert {key for key in chosen if not key.startswith("kinds.")} == {"rules.four"}  # Play never wrote that.


def test_the_users_rule_corrects_those_of_tiantian():
    profile = edited('five = "unknown"', 'five = "tapped area"', play=PlayChoices(specials=True)).profile
    rules = profile.play.rules_with(profile.rules).believed()
    assert rules == TARGET_RULES._replace(four=Special.SWAPPED_ROW, five=Special.TAPPED_AREA, turns=True)


def test_a_kind_that_the_user_taught_or_made_the_goal_is_not_forgotten():
    kind = tiantian_profile().kinds[0]
    for profile in (
        edited(f'name = "{kind.name}"', 'name = "mine"').profile,
        tiantian_profile().changed(play=PlayChoices(goal=kind.name)),
    ):
        assert profile.having_proved({kind.letter: False}) == profile


def test_comments_outlast_a_kind_that_is_forgotten():
    first, *_, last = (kind for kind in tiantian_profile().kinds if kind.role == "piece")
    keeper = edited(f'name = "{last.name}"', f'name = "{last.name}" # mine')
    keeper.keep(keeper.profile.having_proved({first.letter: False}))
    assert first.letter not in store.load("game").palette.letters
    assert f'name = "{last.name}" # mine' in keeper.path.read_text(encoding="utf-8")
