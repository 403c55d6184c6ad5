import pytest

from fixtures.android.system import Screen, window_dump
from swappilot.devices.android.focus import App, read_fronts

GAME, SIZE = "com.tencent.peng", (720, 1280)


def apps(dump):
    return {display: front.app for display, front in read_fronts(dump).items()}


@pytest.mark.parametrize(
    ("window", "app"),
    [
        (f"Window{{1f2e u0 {GAME}/{GAME}.Main}}", App(GAME)),
        (f"Window{{1f2e u0 d0 {GAME}/.Main}}", App(GAME)),
        (f"Window{{8b15 mode=0 rootTaskId=26 u0 {GAME}/.Main}}", App(GAME)),
        (f"Window{{1f2e u0 {GAME}/.Main type=1 }}", App(GAME)),
        (f"Window{{1f2e {GAME}/.Main paused=false}}", App(GAME)),
        (f"Window{{1f2e u999 {GAME}/.Main}}", App(GAME, 999)),
        (f"Window{{1f2e u0 Application Not Responding: {GAME}}}", None),
        ("Window{d16f mode=0 rootTaskId=1 u0 NotificationShade}", None),
        ("null", None),
    ],
)
def test_the_focus_is_read_in_each_makers_form(window, app):
    dump = f"  mCurrentFocus={window}\r\n  mFocusedApp=ActivityRecord{{24e8 u0 {GAME}/.Main t2}}\r\n"
    assert apps(dump) == {0: app}


@pytest.mark.parametrize("android", range(7, 16))
def test_the_copy_that_an_app_not_responding_leaves_is_never_read(android):
    dump = window_dump("", [Screen(0, "com.android.vending", SIZE)], android, frozen_app=GAME)
    assert apps(dump) == {0: App("com.android.vending")}
    assert apps(dump.partition("WINDOW MANAGER POLICY")[0]) == {}  # A dump that timed out.


def test_each_display_has_its_own_app_with_the_focus_or_without():
    screens = [
        Screen(0, "app.lawnchair", SIZE, False),
        Screen(2, GAME, (900, 1600), False),
        Screen(4, None, SIZE),
    ]
    fronts = read_fronts(window_dump("displays", screens, 12))
    assert {display: front[:3] for display, front in fronts.items()} == {
        0: (App("app.lawnchair"), False, SIZE),
        2: (App(GAME), False, (900, 1600)),
        4: (None, True, SIZE),
    }
