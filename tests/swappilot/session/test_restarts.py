from types import SimpleNamespace

import pytest

from fixtures.faults import practice_profile
from swappilot.cli import main
from swappilot.devices import Device, VirtualClock
from swappilot.profiles import Keeper
from swappilot.session import Plan, Session, Settings, restarts
from swappilot.session.status import Progress, Stop
from tests.swappilot.scenes import Scene


class HangingGame:
    speed, trouble, has_lost_game = "plain ADB", "", False

    def __init__(self, desktop):
        self.desktop, self.restarts = desktop, 0
        self.accepts = self.note_search = self.note_swap_taken = lambda *_, **__: True

    def restart_game(self):
        self.desktop.hears_presses, self.restarts = True, self.restarts + 1
        return True


@pytest.mark.parametrize(
    ("is_asked", "stop", "times"), [(True, Stop.INTERRUPTED, 1), (False, Stop.IGNORED, 0)]
)
def test_a_game_that_hears_nothing_is_restarted_only_if_asked(is_asked, stop, times):
    scene = Scene(round_s=600)
    desktop, swaps = scene.desktop, []
    desktop.origin, desktop.grab_s, game = (0, 0), 0.08, HangingGame(desktop)
    desktop.set_at(3, hears_presses=False)
    desktop.at(5, lambda: swaps.append(scene.game.tally.swaps))
    for second in range(6, 90):
        desktop.at(
            second, lambda: scene.game.tally.swaps > swaps[0] + 1 and scene.controls.quit(Stop.INTERRUPTED)
        )
    device = Device(desktop, desktop, desktop, desktop.clock, game)
    settings = Settings(seconds=90, restarts=is_asked)
    status = Session(device, Plan(Keeper(practice_profile())), settings, scene.controls).run()
    assert (status.stopped, game.restarts) == (stop, times)


def test_it_gives_up_after_three_restarts_that_bring_no_swap():
    clock, times, progress = VirtualClock(), [], Progress()
    remote = SimpleNamespace(has_lost_game=True, restart_game=lambda: not times.append(clock.now()))
    policy = restarts.Restarts(remote, clock, progress, lambda: None)
    for second in range(1100):
        progress.show(confirmed=int(second >= 1000))
        policy.follow(is_deaf=False)
        clock.sleep(1)
    assert times == [20, 140, 260, 1000]


def test_a_window_cannot_be_restarted(capsys):
    assert main(["play", "--restart"]) == 2
    assert "--device" in capsys.readouterr().err
