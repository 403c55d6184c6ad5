import subprocess
import sys

import pytest

from actuator import InputError, sole_player
from fixtures.virtual_screen import VirtualScreen
from tests.waiting import wait_for

PLAYER = "import actuator, time\nwith actuator.sole_player(): print('playing', flush=True); time.sleep(120)"


def start_player(screen):
    player = screen.start(sys.executable, "-c", PLAYER, stdout=subprocess.PIPE)
    assert player.stdout.readline().strip() == "playing"
    return player


def can_play():
    try:
        with sole_player():
            return True
    except InputError as refusal:
        assert "already playing" in str(refusal)
        return False


def test_a_second_copy_is_refused_until_the_first_is_killed(screen):
    first = start_player(screen)
    assert not can_play()
    assert not can_play(), "being refused must not free the place"
    first.kill()
    wait_for(can_play, "the place to be free")


def test_the_place_is_free_the_moment_that_it_is_left(screen):
    assert all(can_play() for _ in range(20))


@pytest.mark.x11
def test_the_place_belongs_to_the_display_however_that_is_spelt(xvfb, monkeypatch):
    with VirtualScreen(window_manager=False) as other:
        start_player(other)
        assert can_play()
        monkeypatch.setenv("DISPLAY", other.env["DISPLAY"] + ".0")
        assert not can_play()
