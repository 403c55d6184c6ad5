"""What every platform's Desktop must do, tried on real windows."""

from types import SimpleNamespace

import pytest

from capture import Window, open_desktop
from capture.window import emulators_first
from fixtures.virtual_screen import VirtualScreen
from tests.waiting import wait_for
from tests.witness import Witness

INSIDE = (200, 200)


@pytest.fixture(params=["usual", pytest.param("no window manager", marks=pytest.mark.x11)])
def any_screen(request, screen, monkeypatch):
    if request.param == "usual":
        yield screen
        return
    with VirtualScreen(window_manager=False) as bare:
        monkeypatch.setenv("DISPLAY", bare.env["DISPLAY"])
        yield bare


@pytest.fixture
def desktop(any_screen):
    with open_desktop() as opened:
        yield opened


def find(desktop, title):
    return wait_for(lambda: next((w for w in desktop.windows() if w.title == title), None), title)


def bring_forward(desktop, window, until):
    """Under Wine, the window manager's late word of an earlier change can undo one request."""
    wait_for(lambda: desktop.bring_to_front(window.handle) or until(), f"{window.title} to come forward")


def test_a_window_with_a_chinese_title_is_found_and_followed(any_screen, desktop):
    witness = Witness(any_screen, "雷电模拟器 天天爱消除" * 5)
    handle = find(desktop, "雷电模拟器 天天爱消除" * 5).handle
    wait_for(lambda: desktop.client_rect(handle) == witness.rect, "its place")
    assert desktop.is_showing(handle)
    assert not desktop.outranks_us(handle)

    witness.tcl("wm geometry . 420x310+-40+150; wm title . renamed")
    wait_for(lambda: witness.rect.width == 420 and witness.rect.left < 0, "it to hang off the screen")
    wait_for(lambda: desktop.client_rect(handle) == witness.rect, "its new place")
    assert find(desktop, "renamed").handle == handle


def test_a_point_belongs_to_the_top_level_window_that_is_on_top(any_screen, desktop):
    Witness(any_screen, "game", setup="place [frame .child -bg red] -relwidth 1 -relheight 1")
    game = find(desktop, "game")
    wait_for(lambda: desktop.window_at(*INSIDE) == game.handle, "the game, not its child")

    Witness(any_screen, "cover", "100x100+150+150")
    cover = find(desktop, "cover")
    wait_for(lambda: desktop.window_at(*INSIDE) == cover.handle, "the cover")
    assert desktop.window_at(380, 280) == game.handle
    assert [window for window in desktop.windows() if window in (game, cover)] == [cover, game]

    bring_forward(desktop, game, until=lambda: desktop.window_at(*INSIDE) == game.handle)
    assert desktop.window_at(-40000, 40000) is None


def test_the_games_own_tooltip_covers_it_but_is_not_listed(any_screen, desktop):
    witness = Witness(any_screen, "game")
    game = find(desktop, "game")
    wait_for(lambda: desktop.window_at(*INSIDE) == game.handle, "the game")
    witness.tcl(
        "toplevel .tip; wm title .tip tip; wm overrideredirect .tip 1; wm geometry .tip 60x60+170+170;"
        "wm attributes .tip -topmost 1"
    )
    wait_for(lambda: desktop.window_at(*INSIDE) not in (game.handle, None), "the tooltip")
    assert "tip" not in [window.title for window in desktop.windows()]


def test_a_closed_window_is_no_error(any_screen, desktop, capfd):
    witness = Witness(any_screen, "game")
    game = find(desktop, "game")
    witness.tcl("after 1 {destroy .}")
    wait_for(lambda: desktop.client_rect(game.handle) is None, "it to close")
    desktop.bring_to_front(game.handle)
    assert not desktop.is_showing(game.handle)
    assert not desktop.outranks_us(game.handle)
    assert game not in desktop.windows()
    assert capfd.readouterr() == ("", "")


def test_windows_that_vanish_in_mid_call_hide_no_others(any_screen, desktop):
    witness = Witness(any_screen, "steady")
    steady = find(desktop, "steady")
    witness.tcl(
        "set left 40; proc churn {} {destroy .w; if {[incr ::left -1] < 0} return;"
        "toplevel .w; wm geometry .w 50x50+500+300; after 10 churn}; churn"
    )
    while int(witness.tcl("set left")) >= 0:
        assert steady in desktop.windows()
        desktop.window_at(520, 340)
        desktop.foreground()


def test_a_minimised_window_is_listed_but_not_showing_until_brought_back(screen):
    witness = Witness(screen, "game")
    with open_desktop() as desktop:
        game = find(desktop, "game")
        witness.tcl("wm iconify .")
        wait_for(lambda: not desktop.is_showing(game.handle), "it to be minimised")
        wait_for(lambda: desktop.window_at(*INSIDE) != game.handle, "its place to be free")
        assert game in desktop.windows()
        assert desktop.client_rect(game.handle) is not None
        bring_forward(
            desktop, game, until=lambda: desktop.is_showing(game.handle) and desktop.foreground() == game
        )


@pytest.mark.win32
def test_a_window_names_its_program(screen):
    Witness(screen, "game")
    with open_desktop() as desktop:
        window = find(desktop, "game")
    assert window.class_name == "TkTopLevel"
    assert window.program.lower().startswith("python")
    assert window.pid > 0


@pytest.mark.parametrize(
    ("program", "class_name", "emulator"),
    [
        ("dnplayer.exe", "", "LDPlayer"),
        ("", "LDPlayerMainFrame", "LDPlayer"),
        ("MuMuNxDevice.exe", "Qt5156QWindowIcon", "MuMu"),
        ("HD-Player.exe", "Qt672QWindowIcon", "BlueStacks"),
        ("scrcpy", "SDL_app", "scrcpy"),
        ("chrome.exe", "Chrome_WidgetWin_1", None),
    ],
)
def test_an_emulator_is_known_by_its_program_or_class_and_not_by_its_title(program, class_name, emulator):
    assert Window(1, "Download BlueStacks", class_name, program, 1).emulator == emulator


def test_emulators_come_first_and_the_rest_keep_their_order():
    windows = [Window(index, "", "", name, 1) for index, name in enumerate(["b.exe", "Nox.exe", "a.exe"])]
    assert [window.program for window in emulators_first(windows)] == ["Nox.exe", "b.exe", "a.exe"]


def lay_over(witness, desktop, game, alpha, shrink_px):
    """A frameless window of the game's own program, as BlueStacks' key map is. It takes clicks."""
    left, top, width, height = witness.rect
    witness.tcl(
        "toplevel .map; wm withdraw .map; wm title .map keys; wm overrideredirect .map 1;"
        f"wm geometry .map {width - shrink_px}x{height}+{left}+{top}; wm attributes .map -topmost 1;"
        "wm deiconify .map; update; raise .map"
    )
    wait_for(lambda: desktop.window_at(*INSIDE) not in (game.handle, None), "the window, still opaque")
    witness.tcl(f"wm attributes .map -alpha {alpha}; update")


def test_the_games_own_see_through_overlay_counts_as_the_game_but_hides_no_other_window(screen):
    witness = Witness(screen, "game")
    with open_desktop() as desktop:
        game = find(desktop, "game")
        lay_over(witness, desktop, game, alpha=0.1, shrink_px=30)
        wait_for(lambda: desktop.window_at(*INSIDE) == game.handle, "the overlay to be passed over")
        assert "keys" not in [window.title for window in desktop.windows()]
        Witness(screen, "cover", "130x100+150+150")
        witness.tcl("raise .map; update")
        wait_for(lambda: desktop.window_at(*INSIDE) not in (game.handle, None), "the cover under it")
        assert desktop.window_at(120, 285) == game.handle


def test_the_games_own_see_through_menu_covers_it(screen):
    witness = Witness(screen, "game")
    with open_desktop() as desktop:
        game = find(desktop, "game")
        lay_over(witness, desktop, game, alpha=0.9, shrink_px=170)
    with open_desktop() as desktop:
        assert desktop.window_at(*INSIDE) not in (game.handle, None)


def test_another_programs_see_through_overlay_covers_the_game(screen):
    witness, other = Witness(screen, "game"), Witness(screen, "other", "100x100+600+100")
    with open_desktop() as desktop:
        game = find(desktop, "game")
        lay_over(SimpleNamespace(rect=witness.rect, tcl=other.tcl), desktop, game, alpha=0.1, shrink_px=30)
    with open_desktop() as desktop:
        assert desktop.window_at(*INSIDE) not in (game.handle, None)
