import re
from dataclasses import replace
from itertools import cycle

import cv2
import numpy as np
import pytest

import vision
from capture import Rect
from fixtures.dialogs import COIN, Dialog
from swappilot.errors import BadInputError
from swappilot.practice import Game, Options, Painter
from swappilot.profiles import Line, tiantian_profile
from swappilot.screens import candidates_on, read_screen, sight_button, with_button
from swappilot.screens.likeness import Layout, difference

WON = Dialog("Level won!", ("Score 12,400",), "Continue", style=1)


def teach(dialog, profile=None, name=""):
    picture, box = dialog.drawn()
    return with_button(profile or tiantian_profile(), read_screen(picture), box, name)


def is_pressed(profile, picture):
    sighting = sight_button(profile.buttons[0], read_screen(picture))
    return sighting is not None and sighting.may_be_pressed


@pytest.fixture(scope="module")
def taught():
    return teach(WON)


@pytest.mark.parametrize("name", ["same-continue", "ok-after-60s", "free-to-900", "start-to-buy"])
def test_a_button_is_not_pressed_on_the_offers_that_it_once_was(name, shared):
    own, offer = np.hsplit(vision.load_image(shared / f"cases/{name}.png"), 2)
    screen = read_screen(own)
    _, box, _ = candidates_on(screen)[0]
    profile = with_button(tiantian_profile(), screen, box)
    if name in ("same-continue", "ok-after-60s"):  # Takes away the cross that marks the press.
        offer = np.vstack([offer[: box.top], own[box.top :]])
    assert (is_pressed(profile, own), is_pressed(profile, offer)) == (True, False)


@pytest.mark.parametrize(
    "changes", [{"body": ("Score 870",), "backdrop": 5, "is_blinking": True}, {"scale": 0.8}, {"scale": 1.5}]
)
def test_it_is_pressed_with_another_score_backdrop_or_size(taught, changes):
    assert is_pressed(taught, replace(WON, **changes).drawn()[0])


@pytest.mark.parametrize(
    "changes",
    [{"caption": f"{COIN}1"}, {"caption": "5"}, {"body": (*WON.body, f"-9 {COIN}")}, {"button": "Buy"}],
)
def test_it_is_not_pressed_with_a_tiny_price_or_other_words(taught, changes):
    assert not is_pressed(taught, replace(WON, **changes).drawn()[0])


@pytest.mark.parametrize("cell_px", [48, 64, 80])
def test_a_scrap_of_a_buttons_outline_is_no_price(cell_px):
    game = Game(Options(round_s=1))
    game.advance(5)
    candidates = candidates_on(read_screen(Painter(cell_px).draw(game)))
    assert [each.name for each in candidates] == ["Play again"]


def test_a_lone_price_is_seen_on_a_dialog_that_has_no_edge():
    picture = np.full((600, 400, 3), 50, np.uint8)
    for words, place in (("Level won", (120, 200)), ("5", (190, 290)), ("Continue", (130, 390))):
        cv2.putText(picture, words, place, 0, 0.5 if words == "5" else 1, (200, 130, 220), 1, cv2.LINE_AA)
    assert "5" in [line.words for line in read_screen(picture).lines]


def test_it_is_not_pressed_when_it_is_dimmed(taught):
    assert not is_pressed(taught, WON.drawn()[0] // 2)


@pytest.mark.parametrize(
    "changes", [{"button": "购买"}, {"button": f"Go {COIN}900"}, {"button": "Continue", "caption": "$0.99"}]
)
def test_a_button_with_a_price_cannot_be_taught(changes):
    with pytest.raises(BadInputError, match="names a price"):
        teach(replace(WON, **changes))


def test_a_free_button_beside_an_offer_is_the_only_one_offered():
    dialog = Dialog("失败啦", ("得分 470",), "再试一次", style=1, offer="30 金币续命")
    assert [each.name for each in candidates_on(read_screen(dialog.drawn()[0]))] == ["再试一次"]
    assert is_pressed(teach(dialog), dialog.drawn()[0])


def test_a_second_button_of_one_name_erases_nothing_but_itself(taught):
    lost = replace(WON, title="Level failed")
    profile = teach(lost, taught, "Continue")
    assert [each.name for each in profile.buttons] == ["Continue", "Continue 2"]
    assert [each.name for each in teach(lost, profile, "retry").buttons] == ["Continue", "retry"]


def laid_out(text):
    """A title and lines under it, then after a | the button and those beside it."""
    body, buttons = (part.split("/") for part in text.split("|"))
    lines = [Line(words, 50, 40 * at, 200, 30 if at == 0 else 18, False) for at, words in enumerate(body)]
    lines += [Line(words, 20 + 160 * at, 410, 100, 20, False) for at, words in enumerate(buttons)]
    return Layout(lines, Rect(10, 400, 130, 40), Rect(0, 0, 500, 460))


@pytest.mark.parametrize(
    ("taught", "seen"),
    [
        ("Level 3 won!/Score 120/Best 9,000|Next", "Level 14 won!/Score 77,120/Best 77,120|Next"),
        ("Well done, Alice!/You earned 20 coins|OK", "Well done, Bob!/You earned 45 coins|OK"),
        ("时间到/玩家:小明/得分 80|再来一局", "时间到/玩家:追风少年/得分 9100|再来一局"),
        ("第1关·草原/目标 900 分|开始", "第3关·金币山谷/目标 4000 分|开始"),
        ("Map|Level 12", "Map|Level 13"),
        ("Failed/Score 10|Retry/30 coins", "Failed/Score 90|Retry"),
        (
            "Failed/The wolf laughs at you/Score 1|Retry/Map",
            "Failed/You will never catch him/Score 2|Retry/Map",
        ),
        ("Owl/The forest is dark tonight|Skip", "Fox/Follow me to the river|Skip"),
    ],
)
def test_these_are_one_screen(taught, seen):
    assert difference(laid_out(taught), laid_out(seen)) is None


@pytest.mark.parametrize(
    ("taught", "seen"),
    [
        ("Level won!/Score 120|Next", "Level lost!/Score 120|Next"),
        ("Daily gift|OK", "Daily chest|OK"),
        ("Level won!/Score 120|Next", "Level won!/Score 120/Tell your friends|Next"),
        ("Level won!/Score 120|Next", "Level won!/3 acorns|Next"),
        ("Failed/Score 10|Retry/30 coins", "Failed/Score 10|Retry/60 coins"),
        ("Failed/Score 10|Retry/30", "Failed/Score 10|Retry/60"),
        ("Failed/Score 10|Retry/30 star dust", "Failed/Score 10|Retry/80 star dust"),
        ("再接再厉/阿花/本次成绩 43070|重玩/返回", "再接再厉/阿花/三个锤子 1 贝壳|重玩/返回"),
        ("Won/Final score/1210|Next", "Won/Final score/-12|Next"),
        ("Won/1210|Next/30", "Won/1210|Next/80"),
        ("Carry on/0 acorns|OK", "Carry on/9 acorns|OK"),
        ("继续游戏/本次免费|确定", "继续游戏|确定"),
        ("继续游戏/本次不消耗体力值|确定", "继续游戏/本次将消耗体力值|确定"),
        ("Failed/The wolf laughs at you/Score 1|Retry/Map", "Failed/This will be 4 acorns/Score 2|Retry/Map"),
        ("Failed/The wolf laughs at you/Score 1|Retry/Map", "Failed/This uses a hammer/Score 2|Retry/Map"),
        ("Owl/The forest is dark tonight|Skip", "Owl/Jump this level: 9 acorns|Skip"),
    ],
)
def test_these_are_two(taught, seen):
    assert difference(laid_out(taught), laid_out(seen))


def test_a_price_of_one_digit_beside_a_coin_is_seen_in_any_style():
    forms = cycle([f"-5 {COIN}", f"2{COIN}", f"{COIN}9"])
    offers = (replace(WON, body=("Well done", next(forms)), style=style).drawn()[0] for style in range(15))
    for offer in offers:
        words = [line.words for line in read_screen(offer).lines]
        assert re.search("[1-9]", "".join(words[words.index("Well done") :]))


def test_a_coin_within_the_box_of_a_buttons_words_makes_it_another():
    button, panel = Rect(100, 400, 160, 40), Rect(0, 0, 360, 500)
    plain, with_coin = (
        Layout([Line("Play", 150, 402, 50, 30, icon)], button, panel) for icon in (False, True)
    )
    assert [difference(plain, with_coin), difference(with_coin, with_coin)] == ["Play", None]
