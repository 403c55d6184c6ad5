"""The score that a session ends with, where the game's text is given instead of read."""

import pytest

from fixtures.faults import practice_profile
from fixtures.prompt_reader import PromptReader
from swappilot.ocr import Text
from swappilot.profiles import Keeper, Pace
from swappilot.screens.page import Page
from swappilot.session import Plan, Session, Settings
from tests.swappilot.scenes import Scene

SECONDS = 3


@pytest.mark.parametrize(
    ("shown", "score"),
    [
        (lambda now: round(1000 * min(now, SECONDS + 1.5)), 4500),
        (lambda now: round(1000 * now), None),
        (lambda now: round(1000 * now) if now < 2 else "", None),
    ],
    ids=["it rolls up for a while", "it is still rolling", "it has been hidden"],
)
def test_the_last_score_is_waited_for_and_never_an_earlier_one(shown, score, monkeypatch):
    device = Scene().desktop.device
    monkeypatch.setattr(
        Page, "texts", lambda *_: [Text(f"Score {shown(device.clock.now())}", 0, 2, 20, 5, 1)]
    )
    with PromptReader() as reader:
        plan, settings = Plan(Keeper(practice_profile())), Settings(seconds=SECONDS)
        status = Session(device, plan, settings, Scene().controls, counters=reader).run()
    assert (status.counts.score, [each.score for each in status.results]) == (score, [score])


def test_the_moves_left_are_found_after_a_bad_start_though_the_reader_is_never_idle(monkeypatch):
    scene = Scene()

    def texts(*_):
        made = scene.game.tally.swaps
        return [Text(f"Moves {200 - made - 3 * min(made, 6)}", 0, 2, 10, 5, 1)]

    monkeypatch.setattr(Page, "texts", texts)
    is_idle = PromptReader.is_idle.fget  # As it is only for whoever waits for it.
    monkeypatch.setattr(PromptReader, "is_idle", property(lambda it: it._is_hurried and is_idle(it)))
    with PromptReader() as reader:
        plan, settings = Plan(Keeper(practice_profile())), Settings(seconds=20, pace=Pace.CAREFUL)
        status = Session(scene.desktop.device, plan, settings, scene.controls, counters=reader).run()
    assert status.counts.moves_left is not None
