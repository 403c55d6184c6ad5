"""The control panel: a thin layer over the same session that the command line runs."""

import gc
import os
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from tkinter import ttk
from typing import Any, TypeVar

from capture import Rect
from swappilot.calibration import calibrate
from swappilot.devices import Device, open_desktop, start_elevated
from swappilot.errors import SwappilotError
from swappilot.gui.calibration import edit_calibration, pick_button
from swappilot.gui.panel.choices import PANEL_TITLE, Choices
from swappilot.gui.panel.face import Face
from swappilot.gui.panel.jobs import Jobs, Play, Sitting
from swappilot.gui.panel.phones import Phones
from swappilot.gui.panel.place import Placer
from swappilot.gui.panel.question import QuestionWindow
from swappilot.gui.panel.results import Results
from swappilot.gui.panel.worker import Worker, explain
from swappilot.gui.widgets import theme
from swappilot.profiles import store
from swappilot.screens import with_button
from swappilot.session import Notice, Status, notice_text
from swappilot.words import short, speaks_chinese, tr

REFRESH_MS = 200  # the player shares Python's lock with this thread, so the panel wakes seldom
SUGGEST_EVERY = 5  # refreshes between readings of the list of windows, while idle
PRACTICE_WIDTH_PX = 520  # the panel opens with this much room on its left, for the practice game

Result = TypeVar("Result")


def run_panel() -> int:
    """Show the panel until the user closes it."""
    language = store.recall("language")
    with open_desktop() as device:
        while True:
            if language:
                os.environ["LANGUAGE"] = language
            if not (language := _Panel(device).run()):
                break
            gc.collect()  # Tk's things must be freed on this thread.
            with suppress(SwappilotError):
                store.remember("language", language)
    return 0


class _Panel:
    def __init__(self, device: Device) -> None:
        self._desktop, self._screen = desktop, screen = device.desktop, device.screen
        self._window = window = theme.new_window(PANEL_TITLE)
        self._jobs, self._placer = Jobs(), Placer(window)
        self._play: Play | None = None  # the one under way, or else the last
        self._job: tuple[Future[Any], Callable[[Any], None]] | None = None
        self._message: tuple[str, str, str] | None = None  # shown instead of the play's state
        self._bounds = screen.bounds()
        self._refreshes = 0
        self._was_playing = self._in_dialog = self._was_lost = False
        gap = theme.px(window, 12)
        page = ttk.Frame(window, padding=gap)
        page.pack(fill="both", expand=True)
        self._face, self._question = Face(page), QuestionWindow(window)
        self._choices = choices = Choices(page, desktop, self._choice_changed)
        ttk.Label(page, text=tr("Game"), style="Heading.TLabel").grid(row=0, padx=(0, gap))
        choices.game.grid(row=0, column=1, sticky="ew")
        self._face.grid(columnspan=2, sticky="ew", pady=gap)
        choices.grid(columnspan=2, sticky="ew")
        page.columnconfigure(1, weight=1)
        self._phones: Phones | None = None
        self._results: Results | None = None
        self._next_language: str | None = None
        more = ttk.Frame(page)
        more.grid(columnspan=2, sticky="ew", pady=(gap // 3, 0))
        commands = {tr("Android…"): self._show_phones, tr("Results…"): self._show_results}
        for text, command in (
            commands | {"English" if speaks_chinese() else "中文": self._switch_language}
        ).items():
            ttk.Button(more, text=text, command=command).pack(side="left", fill="x", expand=True, padx=1)
        self._face.start.configure(command=self._start_or_pause)
        self._face.stop.configure(command=self._stop)
        choices.calibrate.configure(
            command=partial(self._sit, self._jobs.sit_for_calibration, self._calibrate)
        )
        choices.teach.configure(command=partial(self._sit, self._jobs.sit_for_button, self._teach))
        choices.elevate.configure(command=self._restart_elevated)
        self._worker = Worker(choices.hotkeys.start_pause)

    def run(self) -> str | None:
        """Returns the language to open in again, if the user has switched it."""
        window = self._window
        try:
            self._refresh()
            window.update_idletasks()
            beside = theme.px(window, PRACTICE_WIDTH_PX)
            spare_x = window.winfo_screenwidth() - window.winfo_reqwidth()
            left = max(0, (spare_x - beside) // 2)
            top = max(0, (window.winfo_screenheight() - window.winfo_reqheight()) // 5)
            self._jobs.practice_position = left, top
            window.geometry(f"+{max(0, min(left + beside, spare_x))}+{top}")
            window.resizable(False, False)
            window.deiconify()
            with suppress(KeyboardInterrupt):
                window.mainloop()
        finally:
            if self._play:
                self._play.controls.quit()
            if self._phones:
                self._phones.close()
            self._worker.submit(self._jobs.close)
            self._worker.close()
        if self._next_language:
            window.after_cancel(self._timer)
            window.destroy()
        return self._next_language

    @property
    def _live_play(self) -> Play | None:
        return self._play if self._job and self._play and not self._play.controls.stop else None

    def _start_or_pause(self) -> None:
        if play := self._live_play:
            play.controls.toggle()
        elif self._job is None and not self._in_dialog:
            self._play = play = Play(self._choices.hotkeys)
            self._begin(partial(self._jobs.play, self._choices.choice, play), lambda _: None, None)
        self._show()

    def _stop(self) -> None:
        if self._play:
            self._play.controls.quit()

    def _show_phones(self) -> None:
        self._phones = self._phones or Phones(self._window, lambda: self._choices.choice)
        self._phones.show()

    def _show_results(self) -> None:
        self._results = self._results or Results(self._window, self._choices.records)
        self._results.show()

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

    def _sit(self, job: Callable[[Any], Sitting], then: Callable[[Sitting], None]) -> None:
        self._choice_changed()
        self._begin(partial(job, self._choices.choice), then, (tr("Looking at the game…"), "", theme.GOLD))
        self._show()

    def _begin(
        self, job: Callable[[], Result], then: Callable[[Result], None], message: tuple[str, str, str] | None
    ) -> None:
        self._bounds = self._screen.bounds()
        self._job, self._message = (self._worker.submit(job), then), message

    def _calibrate(self, sitting: Sitting) -> None:
        if edited := edit_calibration(sitting.frame, sitting.found, self._window):
            calibrate(edited, sitting.keeper)
            advice = tr("Saved as the profile “{name}”.").format(name=short(sitting.keeper.name or "", 40))
            self._message = tr("Calibrated"), advice, theme.ACCENT

    def _teach(self, sitting: Sitting) -> None:
        screen, profile = sitting.screen, sitting.keeper.profile
        if screen and profile and (picked := pick_button(screen, self._window)):
            sitting.keeper.keep(with_button(profile, screen, picked.box, picked.name, picked.means))
            self._message = tr("Button learned"), tr("Now choose how many rounds to play."), theme.ACCENT

    def _refresh(self) -> None:
        self._timer = self._window.after(REFRESH_MS, self._refresh)
        self._refreshes += 1
        if self._worker.start_key_pressed.is_set():
            self._worker.start_key_pressed.clear()
            if self._job is None:
                self._start_or_pause()
        if self._job is None and not self._in_dialog and self._refreshes % SUGGEST_EVERY == 0:
            self._choices.suggest_game()
        if self._phones:
            self._phones.refresh()
        if self._results and self._refreshes % SUGGEST_EVERY == 0:
            self._results.refresh()
        self._worker.listen_for(self._choices.hotkeys.start_pause)
        self._keep_clear()
        self._show()
        if self._job and self._job[0].done():
            self._finish(*self._job)

    def _finish(self, future: Future[Result], then: Callable[[Result], None]) -> None:
        self._job = self._message = None
        self._in_dialog = True
        self._keep_clear()
        try:
            then(future.result())
            self._choices.reload_profile()
        except Exception as error:
            self._message = tr("That did not work"), explain(error), theme.ALERT
        finally:
            self._in_dialog = False
            gc.collect()  # Tk's pictures must be freed on this thread, not whenever the worker next collects.

    def _keep_clear(self) -> None:
        window, play = self._jobs.window if self._job else None, self._live_play
        playing = play is not None and play.controls.playing
        if window and playing and not self._was_playing:
            self._desktop.bring_to_front(window.handle)
        self._was_playing = playing
        shows = window is not None and self._desktop.is_showing(window.handle)
        game = self._desktop.client_rect(window.handle) if window and shows else None
        if window and game is None and self._choices.game.value is None and not self._jobs.has_practice_game:
            self._stop()  # it will not come back by itself, as an emulator may
        sight = play.status.sight if play else None
        self._placer.keep_clear(game, Rect(*sight.grid.box) if sight else None, self._bounds)

    def _show(self) -> None:
        face, live = self._face, self._live_play
        keys = self._play.keys if self._play else self._choices.hotkeys
        status = self._play.status if self._play else Status()
        if self._message:
            face.say(*self._message)
        elif self._play:
            face.say_status(status, keys)
        elif self._choices.game_outranks_us:
            face.say(tr("Input ignored"), notice_text(Notice.OUTRANKED, ""), theme.ALERT)
        else:
            advice = tr("Choose the game and press Start. swappilot finds the board by itself.")
            taken = notice_text(Notice.HOTKEY_TAKEN, keys.start_pause) if self._worker.is_key_taken else ""
            face.say(tr("Ready"), advice, theme.TEXT, taken)
        face.show(status, is_live=live is not None)
        action = tr("Start") if live is None else tr("Pause") if live.controls.playing else tr("Go on")
        is_free = "normal" if live or self._job is None else "disabled"
        face.set(face.start, text=f"{action} ({keys.start_pause})", state=is_free)
        face.set(face.stop, text=f"{tr('Stop')} ({keys.quit})", state="normal" if live else "disabled")
        for button in (self._choices.calibrate, self._choices.teach):
            face.set(button, state=is_free)
        is_lost = live is not None and status.state.needs_the_user
        if is_lost and not self._was_lost:
            self._window.bell()
        self._was_lost = is_lost
        self._question.follow(status.question if live else None, live.controls if live else None)
