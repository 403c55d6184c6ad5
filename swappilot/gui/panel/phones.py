"""The panel's window of Android devices. Each is played on a thread of its own, and fails alone."""

import threading
import tkinter as tk
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from tkinter import ttk

from swappilot.devices import SWITCH_ADB_ON, Attached, attached_devices
from swappilot.gui.panel.choices import Choice
from swappilot.gui.panel.face import Face
from swappilot.gui.panel.jobs import Play, play_on_android
from swappilot.gui.panel.results import result_line
from swappilot.gui.panel.worker import CLOSE_S, explain
from swappilot.gui.widgets import theme
from swappilot.profiles import Keys
from swappilot.session import Status
from swappilot.words import short, tr

_COLUMNS = 4


class Phones:
    """Call `refresh` often. `choice` gives the main panel's choices."""

    def __init__(self, parent: tk.Misc, choice: Callable[[], Choice]) -> None:
        self._choice, self._cards = choice, dict[str, _Card]()
        self._window = window = theme.new_window(tr("Android devices"), parent)
        window.protocol("WM_DELETE_WINDOW", window.withdraw)
        self._page = page = ttk.Frame(window, padding=theme.px(window, 12))
        page.pack()
        self._look = ttk.Button(page, text=tr("Look again"), command=self.show)
        self._note = ttk.Label(page, style="Quiet.TLabel", wraplength=theme.px(window, 300))
        self._note.grid(row=98, columnspan=_COLUMNS, sticky="w")
        self._look.grid(row=99, sticky="w")
        self._finder = ThreadPoolExecutor(1, "device finder")
        self._found: Future[list[Attached]] | None = None

    def show(self) -> None:
        self._window.deiconify()
        self._note.configure(text=tr("Looking for devices…"))
        self._found = self._found or self._finder.submit(attached_devices)

    def refresh(self) -> None:
        if self._found and self._found.done():
            found, self._found = self._found, None
            if error := found.exception():
                self._note.configure(text=explain(error))
            else:
                self._list(found.result())
        for card in self._cards.values():
            card.refresh()

    def close(self) -> None:
        for card in self._cards.values():
            card.stop()
        for card in self._cards.values():
            card.join()

    def _list(self, devices: list[Attached]) -> None:
        self._note.configure(text="" if devices else f"{tr('No device was found.')} {tr(SWITCH_ADB_ON)}")
        for device in devices:
            if device.serial not in self._cards:
                row, column = divmod(len(self._cards), _COLUMNS)
                self._cards[device.serial] = card = _Card(self._page, device, self._choice)
                card.grid(row=row, column=column, padx=(0, theme.px(card, 12)))
            self._cards[device.serial].device = device


class _Card(ttk.Frame):
    def __init__(self, parent: tk.Misc, device: Attached, choice: Callable[[], Choice]) -> None:
        super().__init__(parent)
        self.device, self._choice = device, choice
        self._play: Play | None = None
        self._thread: threading.Thread | None = None
        self._failure = ""
        ttk.Label(self, text=short(device.name, 34), style="Heading.TLabel").pack(anchor="w")
        self._face = face = Face(self)
        face.pack()
        self._result = ttk.Label(self, style="Quiet.TLabel", width=1)
        self._result.pack(fill="x")
        face.start.configure(command=self._start_or_pause)
        face.stop.configure(command=self.stop, text=tr("Stop"))

    @property
    def _live_play(self) -> Play | None:
        return self._play if self._thread and self._thread.is_alive() else None

    def stop(self) -> None:
        if self._play:
            self._play.controls.quit()

    def join(self) -> None:
        if self._thread:
            self._thread.join(CLOSE_S)

    def refresh(self) -> None:
        face, live, status = self._face, self._live_play, self._play.status if self._play else Status()
        if trouble := self._failure or (not live and self.device.fix):
            face.say(tr("That did not work"), trouble, theme.ALERT)
        elif live and not live.controls.playing:
            face.say(tr("Paused"), "", theme.GOLD)
        elif self._play:
            face.say_status(status, self._play.keys)
        else:
            face.say(tr("Ready"), tr("Open the game on it, and press Start."), theme.TEXT)
        face.show(status, is_live=live is not None)
        face.set(
            face.start,
            text=tr("Start") if not live else tr("Pause") if live.controls.playing else tr("Go on"),
        )
        face.set(face.stop, state="normal" if live else "disabled")
        face.set(
            self._result,
            text=" · ".join(filter(None, result_line(status.results[-1])[2:])) if status.results else "",
        )

    def _start_or_pause(self) -> None:
        if live := self._live_play:
            live.controls.toggle()
            return
        self._play, self._failure = Play(Keys()), ""
        self._thread = threading.Thread(target=self._run, args=(self._choice(), self._play), daemon=True)
        self._thread.start()

    def _run(self, choice: Choice, play: Play) -> None:
        try:
            play_on_android(self.device.serial, choice, play)
        except Exception as error:
            self._failure = explain(error)
