"""Markers and fixtures for every test. None touches the user's profiles, nor their desktop unless asked."""

import ctypes
import os
import signal
import sys
from pathlib import Path

# As in play: on small arrays, more threads only spin. It must come before numpy is loaded.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OPENCV_FOR_THREADS_NUM", "1")

import pytest

from fixtures.virtual_screen import CurrentScreen, VirtualScreen

ROOT = Path(__file__).resolve().parent.parent
WINDOWS = sys.platform == "win32"
MARKERS = {
    "x11": "needs Linux with Xvfb; deselected on Windows",
    "linux": "needs Linux; deselected on Windows",
    "win32": "needs Windows or Wine; deselected elsewhere",
    "live": "plays on the real clock; set by itself on a test that takes a screen or a device",
    "install": "slow, and needs a package index; runs only with `-m install`",
}


def pytest_configure(config):
    for name, meaning in MARKERS.items():
        config.addinivalue_line("markers", f"{name}: {meaning}")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if item.get_closest_marker("x11") or {"xvfb", "screen", "private_adb"} & set(item.fixturenames):
            item.add_marker("live")

    def applies(item):
        if item.get_closest_marker("install") and "install" not in config.option.markexpr:
            return False
        if WINDOWS:
            return not (any(map(item.get_closest_marker, ("x11", "linux"))) or "xvfb" in item.fixturenames)
        return not item.get_closest_marker("win32")

    config.hook.pytest_deselected(items=[item for item in items if not applies(item)])
    items[:] = filter(applies, items)


def pytest_runtest_setup(item):
    needs_xvfb = item.get_closest_marker("x11") or {"xvfb", "screen"} & set(item.fixturenames)
    if needs_xvfb and not WINDOWS and (missing := VirtualScreen.missing_programs()):
        pytest.skip(f"needs a virtual screen: install {', '.join(missing)}")


def fail_if_skipped_in_ci(report):
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"No test may skip in CI: {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return fail_if_skipped_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return fail_if_skipped_in_ci((yield))


@pytest.fixture(scope="session", autouse=True)
def private_environment(tmp_path_factory):
    """Hide the user's display and profiles, and let child processes import this checkout."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SWAPPILOT_HOME", str(tmp_path_factory.mktemp("config")))
        patch.delenv("SWAPPILOT_MESSAGES", raising=False)
        patch.setenv("PYTHONPATH", str(ROOT), prepend=os.pathsep)
        if WINDOWS:
            # Wine's desktop starts on first use. Started by a child, it would hold that child's pipes open.
            ctypes.WinDLL("user32").GetDesktopWindow()
        else:
            patch.delenv("DISPLAY", raising=False)
        yield


@pytest.fixture(scope="session", autouse=True)
def children_hear_signals():
    """A background job or nohup ignores some, and children inherit that. They don't inherit a handler."""
    for number in () if WINDOWS else (signal.SIGINT, signal.SIGHUP, signal.SIGTSTP):
        if signal.getsignal(number) == signal.SIG_IGN:
            signal.signal(number, lambda *_: None)


@pytest.fixture(autouse=True)
def config_folder(tmp_path_factory, monkeypatch):
    """An empty config folder for each test."""
    folder = tmp_path_factory.mktemp("config")
    monkeypatch.setenv("SWAPPILOT_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def shared():
    """The folder of other games' screenshots and art, which is not ours to commit."""
    folder = ROOT.parent / "shared"
    if not (folder / "screenshots").is_dir():
        pytest.skip("needs the folder ../shared beside the checkout")
    return folder


@pytest.fixture
def xvfb(monkeypatch):
    """A private Xvfb with openbox. It is this process's DISPLAY too."""
    with VirtualScreen() as virtual:
        for name in ("DISPLAY", "XAUTHORITY"):
            monkeypatch.setenv(name, virtual.env[name])
        yield virtual


@pytest.fixture
def screen(request):
    """A screen on either platform: `xvfb` on Linux, and on Windows the real desktop."""
    if not WINDOWS:
        yield request.getfixturevalue("xvfb")
        return
    if os.environ.get("SWAPPILOT_TEST_DESKTOP") != "1":
        pytest.skip("takes over the mouse: set SWAPPILOT_TEST_DESKTOP=1 to allow that")
    with CurrentScreen() as current:
        yield current
