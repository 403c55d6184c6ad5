"""Two programs that save at once both keep what they changed."""

import subprocess
import sys
from contextlib import ExitStack
from dataclasses import replace
from random import Random

import pytest

import vision
from capture import Frame
from fixtures.faults import practice_profile
from fixtures.faulty_desktop import FaultyDesktop
from fixtures.made_up import plain_game
from swappilot.calibration import calibrate, recognise
from swappilot.errors import SwappilotError
from swappilot.practice import Game, Options
from swappilot.profiles import Button, Keeper, Timing, WordedRules, store, tiantian_profile

TEACHER = """
import sys
from swappilot.profiles import Button, Keeper, unused_button_name
keeper = Keeper.open("game")
print(flush=True)
sys.stdin.readline()
for number in range(3):
    name = unused_button_name("next", [each.name for each in keeper.profile.buttons])
    button = Button(name=name, region=(0, 0, 9, 9), window_size=(9, 9), picture=f"{sys.argv[1]}{number}")
    keeper.keep(keeper.profile.changed(buttons=(*keeper.profile.buttons, button)))
"""
HOLDER = "from swappilot.profiles import store\nwith store.locked():\n    print(flush=True)\n    input()"


def button(name, picture, **more):
    return Button(name=name, region=(0, 0, 9, 9), window_size=(9, 9), picture=picture, **more)


def started(script, *arguments):
    return subprocess.Popen(
        [sys.executable, "-c", script, *arguments], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    )


@pytest.fixture
def keepers():
    store.save("game", practice_profile().changed(buttons=(button("old", "0"),)), as_default=True)
    return Keeper.open("game"), Keeper.open("game")


def teach(keeper, *buttons):
    keeper.keep(keeper.profile.changed(buttons=buttons))


def saved_buttons():
    return [(each.name, each.picture) for each in store.load("game").buttons]


def test_programs_that_teach_at_once_under_one_name_keep_every_button():
    store.save("game", tiantian_profile())
    with ExitStack() as stack:
        teachers = [stack.enter_context(started(TEACHER, letter)) for letter in "ab"]
        for teacher in teachers:
            teacher.stdout.readline()
        for teacher in teachers:
            teacher.stdin.close()
    names, pictures = zip(*saved_buttons(), strict=True)
    assert sorted(pictures) == [f"{letter}{number}" for letter in "ab" for number in range(3)]
    assert len(set(names)) == 6


def test_a_program_that_hangs_while_saving_is_named_and_one_that_is_killed_holds_nothing(
    keepers, monkeypatch
):
    monkeypatch.setattr(store, "_LOCK_WAIT_S", 0.05)
    with started(HOLDER) as holder:
        holder.stdout.readline()
        with pytest.raises(SwappilotError, match="another swappilot is saving"):
            teach(keepers[0], button("next", "1"))
        holder.kill()
    monkeypatch.setattr(store, "_LOCK_WAIT_S", 10)
    keepers[0].keep(keepers[0].profile)
    assert saved_buttons() == [("next", "1")]


@pytest.mark.parametrize(
    ("first", "second", "kept"),
    [
        ("old:0 a:1", "old:0 b:2", "old:0 a:1 b:2"),
        ("old:0 a:1", "old:0 a:2", "old:0 a:1 a_2:2"),
        ("old:0 a:1", "old:0 a:1", "old:0 a:1"),
        ("old:1", "old:2", "old:1 old_2:2"),
        ("", "old:0 b:2", "b:2"),
        ("old:0 a:1", "old:2", "a:1 old:2"),
    ],
)
def test_buttons_are_merged_one_by_one(keepers, first, second, kept):
    for keeper, words in zip(keepers, (first, second), strict=True):
        teach(keeper, *(button(*word.split(":")) for word in words.split()))
    assert " ".join(f"{name.replace(' ', '_')}:{picture}" for name, picture in saved_buttons()) == kept


def test_two_changes_to_one_button_are_joined(keepers):
    teach(keepers[0], button("old", "0", means="won"))
    teach(keepers[1], button("old", "0", panel=(0, 0, 5, 5)))
    assert store.load("game").buttons == (button("old", "0", means="won", panel=(0, 0, 5, 5)),)


@pytest.mark.parametrize("name", ["game", None])
def test_calibrating_keeps_what_was_taught_while_its_window_was_open(keepers, name):
    desktop, keeper = FaultyDesktop(Game(Options())), Keeper.open(name)
    found = recognise(desktop.device.grab_whole(desktop.window), keeper)
    teach(keepers[0], button("next", "1"))
    calibrate(replace(found, rules={"four": "nothing"}), keeper)
    assert (saved_buttons(), store.load("game").rules.four) == ([("next", "1")], "nothing")


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_the_users_rule_stands_over_plays_whichever_is_saved_first(keepers, order):
    profile = keepers[0].profile
    changes = [
        profile.having_chosen({"four": "tapped row"}, profile.palette, profile.palette),
        profile.having_learned(rules=WordedRules(four="swapped row", five="tapped kind"), timing=Timing()),
    ]
    for index in order:
        keepers[index].keep(changes[index])
    saved = store.load("game")
    assert (saved.rules, saved.timing) == (WordedRules(four="tapped row", five="tapped kind"), Timing())
    assert saved.chosen == {"rules.four"}


def test_two_kinds_that_are_taught_under_one_letter_are_both_kept(keepers):
    profile = keepers[0].profile
    for keeper, kind in zip(keepers, vision.tiantian_palette().kinds, strict=False):
        palette = vision.Palette((*profile.palette.kinds, replace(kind, letter="Z", looks=kind.looks[:1])))
        keeper.keep(profile.having_chosen({}, palette, profile.palette))
    saved = store.load("game")
    assert len(saved.palette.letters) == len(profile.palette.letters) + 2
    assert saved.chosen == {kind.key for kind in saved.kinds[-2:]}


def test_a_new_profile_that_could_not_be_saved_at_first_is_saved_with_its_buttons_later():
    store.save("empty", tiantian_profile()).write_bytes(b"")
    keeper = Keeper.open(None, "")
    with pytest.raises(SwappilotError, match=r"empty\.toml.*Delete it"):
        keeper.keep_calibration(practice_profile(), None, "game")
    store.path_of("empty").unlink()
    teach(keeper, button("next", "1"))
    assert (store.default_name(), saved_buttons()) == ("game", [("next", "1")])


def test_a_named_profile_keeps_the_users_part_when_its_game_gets_a_new_look(keepers):
    keepers[0].keep(keepers[0].profile.changed(chosen=frozenset({"timing.hold_s"})))
    game, keeper = plain_game("glyphs", 6, 7, 7), Keeper.open("game")
    calibrate(recognise(Frame.of_image(game.draw(game.deal(Random(0)))), keeper), keeper)
    saved = store.load("game")
    assert (len(saved.kinds), saved.play.specials, saved_buttons()) == (6, False, [("old", "0")])
    assert saved.timing == Timing(hold_s=practice_profile().timing.hold_s)
