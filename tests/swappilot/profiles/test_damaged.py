"""A profile that cannot be opened is never passed over in silence, and stops no other game."""

import pytest

from fixtures.faults import practice_profile
from swappilot.errors import BadInputError
from swappilot.practice import TITLE
from swappilot.profiles import Keeper, store, tiantian_profile
from swappilot.session import Notice, Plan
from tests.swappilot.scenes import Scene

DAMAGES = [
    ("hold_s =", "hold =", "no key `timing.hold`.*Correct that"),
    ('pace = "auto"', "pace = fast", "not valid TOML.*Correct that"),
    ("version = 5", "version = 6", "newer swappilot.*Upgrade"),
]


def damage(name, profile, right, wrong):
    path = store.save(name, profile, as_default=True)
    path.write_text(path.read_text(encoding="utf-8").replace(right, wrong), encoding="utf-8")


def play(title=TITLE):
    scene = Scene()
    return scene.run(2, Plan(Keeper.open(None, title), scene.desktop.window, learns_new_games=True))


@pytest.mark.parametrize(("right", "wrong", "complaint"), DAMAGES)
def test_the_games_own_is_reported_by_its_window_at_once_and_else_by_its_pieces(right, wrong, complaint):
    damage("mine", practice_profile(), right, wrong)
    with pytest.raises(BadInputError, match=rf"mine\.toml.*{complaint}"):
        Keeper.open(None, TITLE)
    with pytest.raises(BadInputError, match=rf"mine\.toml.*{complaint}"):
        play("")  # As on a device.
    assert store.saved_names() == ["mine"]


@pytest.mark.parametrize("has_its_own", [True, False])
def test_another_games_stops_nothing(has_its_own):
    if has_its_own:
        store.save("mine", practice_profile())
        store.path_of("zeros").write_bytes(bytes(99))
    damage("other", tiantian_profile(), *DAMAGES[0][:2])
    status = play()
    assert (status.confirmed > 0, Notice.NOT_SAVED in dict(status.notices)) == (True, False)
    assert store.path_of("mine" if has_its_own else "swappilot-practice").exists()


def test_one_that_may_be_any_games_is_named_and_no_new_one_hides_it():
    store.save("zeros", practice_profile()).write_bytes(bytes(99))
    status = play()
    assert "zeros.toml holds only zeros" in dict(status.notices)[Notice.NOT_SAVED]
    assert (status.confirmed > 0, store.saved_names()) == (True, ["zeros"])


@pytest.mark.parametrize("data", [bytes(12), b"ga\0\0", b"", b"a:b", b"\xff\xfe\xfd", b"x" * 300 + b".toml"])
def test_notes_that_a_power_cut_has_spoiled_are_as_if_never_made(config_folder, data):
    for name in ("last-profile", "last-record"):
        (config_folder / f"{name}.txt").write_bytes(data)
    assert (Keeper.open(None).profile, store.last_record()) == (None, None)
