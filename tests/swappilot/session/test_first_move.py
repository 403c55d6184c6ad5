"""A level's first move waits for its counters, and a plain board's does not."""

import pytest

from fixtures.faults import practice_profile
from swappilot.profiles import CounterPlaces, Keeper
from swappilot.screens import CounterReader
from swappilot.session import Plan, Session, Settings
from tests.swappilot.scenes import Scene


class SilentReader(CounterReader):
    def offer(self, snapshot):
        """No reading ever ends."""


@pytest.mark.parametrize(("moves_at", "waits"), [(None, False), ((90, 7), True)])
def test_it_waits_in_a_game_that_counts_moves_but_not_for_ever(moves_at, waits):
    scene, profile = Scene(), practice_profile().changed(counters=CounterPlaces(moves_left=moves_at))
    plan = Plan(Keeper(profile))
    Session(scene.desktop.device, plan, Settings(seconds=4.5), scene.controls, counters=SilentReader()).run()
    assert (scene.desktop.presses[0].at > 3) == waits
