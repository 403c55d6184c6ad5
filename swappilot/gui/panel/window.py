"""The control panel: a thin layer over the same session that the command line runs."""

import gc
import os
import tkinter as tk
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from functools import partial
from tkinter import ttk
from typing import Any, TypeVar

from capture import Rect
from swappilot.calibration import calibrate
from swappilot.devices import Device, open_desktop, start_elevated
from swappilot.errors import BadInputError, SwappilotError
from swappilot.gui.calibration import edit_calibration, pick_button
from swappilot.gui.panel.choices import More, RoundsRow
from swappilot.gui.panel.face import Face
from swappilot.gui.panel.games import PANEL_TITLE, GameList
from swappilot.gui.panel.jobs import Jobs, Play, Sitting
from swappilot.gui.panel.phones import Phones
from swappilot.gui.panel.place import Placer, windows_over
from swappilot.gui.panel.preferences import Preferences
from swappilot.gui.panel.results import Results
from swappilot.gui.panel.screens import Screens
from swappilot.gui.panel.worker import Worker, explain, run_beside
from swappilot.gui.widgets import theme, update
from swappilot.profiles import Keeper, Keys, Profile, store
from swappilot.screens import with_button
from swappilot.session import Notice, notice_text
from swappilot.words import short, speaks_chinese, tr

REFRESH_MS = 200  # the player shares Python's lock with this thread, so the panel wakes seldom
SUGGEST_EVERY = 5  # refreshes between readings of the list of windows, while idle
_SAID_MS = 5000  # how long a message hides the state of play

Result = TypeVar("Result")


def run_panel() -> int:
    """Show the panel until the user closes it."""
    language, preferences = store.recall("language"), Preferences()
    with open_desktop() as device:
        while True:
            if language:
                os.environ["LANGUAGE"] = language
            if not (language := _Panel(device, preferences).run()):
                break
            gc.collect()  # Tk's things must be freed on this thread.
            with suppress(SwappilotError):
                store.remember("language", language)
    return 0


class _Panel:
    def __init__(self, device: Device, preferences: Preferences) -> None:
        self._desktop, self._screen, self._preferences = device.desktop, device.screen, preferences
        self._window = window = theme.new_window(PANEL_TITLE)
        self._jobs, self._placer = Jobs(), Placer(window)
        self._play: Play | None = None  # the one under way, or else the last
        self._playing: Future[None] | None = None
        self._sitting: tuple[Future[Sitting], Callable[[Sitting], None]] | None = None
        self._pause = ExitStack()  # of play, for a sitting
        self._message: tuple[str, str, str] | None = None  # shown instead of the play's state
        self._profile: Profile | None = None
        self._others: dict[type, Phones | Results | Screens] = {}
        self._next_language: str | None = None
        self._bounds = device.screen.bounds()
        self._refreshes = 0
        self._was_playing = self._in_dialog = False
        self._lay_out()
        self._reload_profile()
        self._worker = Worker(self._keys.start_pause)
        preferences.on_change = self._choice_changed

    def _lay_out(self) -> None:
        gap, preferences = theme.px(self._window, 6), self._preferences
        page = ttk.Frame(self._window, padding=(2 * gap, gap + 2))
        page.pack(fill="both", expand=True)
        page.columnconfigure(1, weight=1)
        page.rowconfigure(2, weight=1)
        ttk.Label(page, text=tr("Game"), style="Heading.TLabel").grid(row=0, padx=(0, 2 * gap))
        self._games = GameList(page, self._desktop, preferences)
        self._games.grid(row=0, column=1, sticky="ew")
        self._elevate = ttk.Button(page, text=tr("Restart as administrator"), command=self._restart_elevated)
        self._elevate.grid(row=1, columnspan=2, sticky="ew", pady=(gap, 0))
        self._elevate.grid_remove()
        self._face = face = Face(page)
        face.grid(row=2, columnspan=2, sticky="nsew", pady=gap)
        face.start.configure(command=self._start_or_pause)
        face.stop.configure(command=self._stop)
        face.question.on_answer = self._raise_game
        RoundsRow(page, preferences).grid(row=3, columnspan=2, sticky="ew")
        self._more = More(face.stage, preferences, lambda: self._profile)
        self._more.calibrate.configure(command=self._ask_to_calibrate)
        self._more.teach.configure(command=self._ask_to_teach)
        foot, self._shows_more = ttk.Frame(page), tk.BooleanVar(page, False)
        foot.grid(row=4, columnspan=2, sticky="ew", pady=(gap, 0))
        commands: dict[str, Callable[[], None]] = {
            tr("Screens…"): partial(self._open, Screens),
            tr("Results…"): partial(self._open, Results),
            tr("Android…"): partial(self._open, Phones, preferences),
            "English" if speaks_chinese() else "中文": self._switch_language,
        }
        more = ttk.Checkbutton(foot, text=tr("More"), variable=self._shows_more, style="Toolbutton")
        more.configure(command=self._show)
        for button in (more, *(ttk.Button(foot, text=text, command=act) for text, act in commands.items())):
            button.pack(side="left", fill="both", expand=True, padx=1)

    def run(self) -> str | None:
        """Returns the language to open in again, if the user has switched it."""
        window, preferences = self._window, self._preferences
        window.protocol("WM_DELETE_WINDOW", window.quit)
        try:
            self._refresh()
            self._jobs.practice_position = self._placer.open(preferences.choice.size)
            with suppress(KeyboardInterrupt):
                window.mainloop()
            preferences.note(size=self._placer.size)
            window.withdraw()
        finally:
            self._stop()
            preferences.on_change = lambda: None
            if isinstance(phones := self._others.get(Phones), Phones):
                phones.close()
            self._worker.submit(self._jobs.close)
            self._worker.close()
        for timer in window.tk.splitlist(window.tk.call("after", "info")):
            window.tk.call("after", "cancel", timer)
        window.destroy()
        return self._next_language

    @property
    def _live_play(self) -> Play | None:
        return self._play if self._playing and self._play and not self._play.controls.stop else None

    @property
    def _is_idle(self) -> bool:
        return not (self._playing or self._sitting or self._in_dialog)

    @property
    def _keys(self) -> Keys:
        return self._preferences.choice.keys or (self._profile.hotkeys if self._profile else Keys())

    def _start_or_pause(self) -> None:
        if play := self._live_play:
            play.controls.toggle()
        elif self._is_idle:
            self._bounds, self._message = self._screen.bounds(), None
            self._play = play = Play(self._preferences.choice, self._keys)
            self._playing = self._worker.submit(partial(self._jobs.play, self._preferences.window, play))
        self._shows_more.set(False)
        self._window.focus_set()
        self._show()

    def _stop(self) -> None:
        if self._play:
            self._play.controls.quit()

    def _open(self, kind: Any, *arguments: object) -> None:
        if kind not in self._others:
            self._others[kind] = kind(self._window, *arguments)
        self._others[kind].show()

    def _switch_language(self) -> None:
        self._next_language = "en" if speaks_chinese() else "zh_CN"
        self._window.quit()

    def _restart_elevated(self) -> None:
        if start_elevated():
            self._window.quit()

    def _choice_changed(self) -> None:
        """A session keeps the choices that it began with, so it ends here, and Start begins another."""
        self._stop()
        self._play = self._message = None
        self._reload_profile()
        self._more.show_choices()

    def _reload_profile(self) -> None:
        name, window = self._preferences.choice.profile, self._preferences.window
        try:
            own = Keeper.open(name, window.title).profile if window else None
            self._profile = own or Keeper.open(name).profile
        except BadInputError:  # Start says what is wrong with it.
            self._profile = None
        self._suggest_game()

    def _suggest_game(self) -> None:
        self._games.suggest(self._profile.window if self._profile else None)
        (self._elevate.grid if self._games.outranks_us else self._elevate.grid_remove)()

    def _ask_to_calibrate(self) -> None:
        self._choice_changed()
        job = partial(
            self._jobs.sit_for_calibration, self._preferences.window, self._preferences.choice.profile
        )
        self._sit(self._worker.submit(job), self._calibrate)

    def _ask_to_teach(self) -> None:
        """Play only pauses for it, since the window that it opens lies over the game."""
        play, window = self._live_play, self._preferences.window
        self._shows_more.set(False)
        if self._face.question.is_asked:
            self._face.question.teach()
        elif play:
            self._pause.enter_context(play.paused())
            self._sit(run_beside(partial(self._jobs.sit_in_play, play)), self._teach)
        else:
            job = partial(self._jobs.sit_for_button, window, self._preferences.choice.profile)
            self._sit(self._worker.submit(job), self._teach)

    def _sit(self, sitting: Future[Sitting], then: Callable[[Sitting], None]) -> None:
        self._bounds, self._sitting = self._screen.bounds(), (sitting, then)
        self._message = tr("Looking at the game…"), "", theme.GOLD
        self._shows_more.set(False)
        self._show()

    def _calibrate(self, sitting: Sitting) -> None:
        if edited := edit_calibration(sitting.frame, sitting.found, self._window):
            calibrate(edited, sitting.keeper)
            advice = tr("Saved as the profile “{name}”.").format(name=short(sitting.keeper.name or "", 40))
            self._message = tr("Calibrated"), advice, theme.ACCENT

    def _teach(self, sitting: Sitting) -> None:
        screen, profile = sitting.screen, sitting.keeper.profile
        if screen and profile and (picked := pick_button(screen, self._window)):
            sitting.keeper.keep(with_button(profile, screen, picked.box, picked.name, picked.means))
            self._message = (
                tr("Button learned"),
                tr("It is pressed when Rounds is more than 1."),
                theme.ACCENT,
            )

    def _refresh(self) -> None:
        self._window.after(REFRESH_MS, self._refresh)
        self._refreshes += 1
        is_due = self._refreshes % SUGGEST_EVERY == 0
        if self._worker.start_key_pressed.is_set():
            self._worker.start_key_pressed.clear()
            if self._is_idle:
                self._start_or_pause()
        if self._is_idle and is_due:
            self._suggest_game()
        for other in self._others.values():
            if is_due or isinstance(other, Phones):
                other.refresh()
        self._more.address.refresh()
        self._worker.listen_for(self._keys.start_pause)
        self._keep_clear()
        self._show()
        if (playing := self._playing) and playing.done():
            self._playing = None
            self._finish(playing, lambda _: None)
        if (sitting := self._sitting) and sitting[0].done():
            self._sitting = None
            with self._pause:
                self._finish(*sitting)
            if self._live_play and self._message:
                self._window.after(_SAID_MS, self._drop_message, self._message)

    def _drop_message(self, message: tuple[str, str, str]) -> None:
        if self._message is message:
            self._message = None

    def _finish(self, future: Future[Result], then: Callable[[Result], None]) -> None:
        self._message, self._in_dialog = None, True
        self._keep_clear()
        try:
            then(future.result())
            self._reload_profile()
        except Exception as error:
            self._message = tr("That did not work"), explain(error), theme.ALERT
        finally:
            self._in_dialog = False
            gc.collect()  # Tk's pictures must be freed on this thread, not whenever the worker next collects.

    def _raise_game(self) -> None:
        if self._jobs.window:
            self._desktop.bring_to_front(self._jobs.window.handle)

    def _keep_clear(self) -> None:
        is_wanted = (self._playing or self._sitting) and not self._window.tk.call("grab", "current")
        window, play = self._jobs.window if is_wanted else None, self._live_play
        playing = play is not None and play.controls.playing
        if window and playing and not self._was_playing:
            self._raise_game()
        self._was_playing = playing
        shows = window is not None and self._desktop.is_showing(window.handle)
        game = self._desktop.client_rect(window.handle) if window and shows else None
        if window and game is None and self._preferences.window is None and not self._jobs.has_practice_game:
            self._stop()  # it will not come back by itself, as an emulator may
        sight = play.status.sight if play else None
        self._placer.keep_clear(game, Rect(*sight.grid.box) if sight else None, self._bounds)
        if play:
            play.own_windows = (
                windows_over(self._window, game, window.handle, self._desktop) if window and game else []
            )
            self._face.question.is_held = self._placer.is_board_among(play.own_windows)

    def _show(self) -> None:
        face, live, preferences = self._face, self._live_play, self._preferences
        keys = self._play.keys if self._play else self._keys
        if self._message:
            face.say(*self._message)
        elif self._play:
            face.say_status(self._play)
        elif self._games.outranks_us:
            face.say(tr("Input ignored"), notice_text(Notice.OUTRANKED, ""), theme.ALERT)
        else:
            advice = tr("Choose the game and press Start. swappilot finds the board by itself.")
            taken = notice_text(Notice.HOTKEY_TAKEN, keys.start_pause) if self._worker.is_key_taken else ""
            face.say(tr("Ready"), advice, theme.TEXT, taken)
        settings = preferences.choice.settings(None, is_practice=preferences.window is None)
        face.show(
            self._play,
            settings,
            is_live=live is not None,
            page=self._more if self._shows_more.get() else None,
        )
        action = tr("Start") if live is None else tr("Pause") if live.controls.playing else tr("Go on")
        is_free = "normal" if not self._sitting and (live or not self._playing) else "disabled"
        update(face.start, text=f"{action} ({keys.start_pause})", state=is_free)
        update(face.stop, text=f"{tr('Stop')} ({keys.quit})", state="normal" if live else "disabled")
        for button in (self._more.calibrate, self._more.teach):
            update(button, state=is_free)
