"""Whole sessions find their pace. The game's text is given instead of read."""

import pytest

from fixtures.faults import practice_profile
from fixtures.prompt_reader import PromptReader
from swappilot.ocr import Text
from swappilot.profiles import Keeper, Timing
from swappilot.screens.page import Page
from swappilot.session import Plan, Session, Settings
from swappilot.session.scorer import Scorer
from tests.swappilot.scenes import Scene


@pytest.mark.parametrize(
    ("shown", "goes_fast"),
    [
        (lambda game: f"Score {game.tally.score}", True),
        (lambda game: f"{30 - game.tally.swaps}", False),
    ],
    ids=["only a score", "moves with no label"],
)
def test_an_unknown_game_is_played_fast_unless_it_counts_moves(shown, goes_fast, monkeypatch):
    scene, overlapped, note_swap = Scene(), [], Scorer.note_swap
    monkeypatch.setattr(Page, "texts", lambda *_: [Text(shown(scene.game), 0, 2, 20, 5, 1)])
    monkeypatch.setattr(
        Scorer, "note_swap", lambda *given: overlapped.append(given[1].overlapped) or note_swap(*given)
    )
    with PromptReader() as reader:
        plan = Plan(Keeper(practice_profile().changed(timing=Timing())))
        Session(scene.desktop.device, plan, Settings(seconds=6), scene.controls, counters=reader).run()
    assert len(overlapped) > 3
    assert not any(overlapped[:2])
    assert any(overlapped) is goes_fast
