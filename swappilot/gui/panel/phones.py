"""The panel's window of Android devices. Each is played on a thread of its own, and fails alone."""

import threading
import tkinter as tk
from concurrent.futures import Future, ThreadPoolExecutor
from tkinter import ttk

from swappilot.devices import SWITCH_ADB_ON, Attached, attached_devices
from swappilot.gui.panel.face import Face
from swappilot.gui.panel.jobs import Play, play_on_android
from swappilot.gui.panel.preferences import Preferences
from swappilot.gui.panel.worker import CLOSE_S, explain
from swappilot.gui.widgets import theme, update
from swappilot.profiles import Keys
from swappilot.words import short, tr


class Phones:
    """Call `refresh` often. They play by the main panel's choices."""

    def __init__(self, parent: tk.Misc, preferences: Preferences) -> None:
        self._preferences, self._cards = preferences, dict[str, _Card]()
        self._window = window = theme.new_window(tr("Android devices"), parent)
        window.protocol("WM_DELETE_WINDOW", window.withdraw)
        page = ttk.Frame(window, padding=theme.px(window, 12))
        page.pack(fill="both", expand=True)
        self._strip = strip = tk.Canvas(page, width=1, height=1, background=theme.PAGE, highlightthickness=0)
        self._row, self._bar = ttk.Frame(strip), ttk.Scrollbar(page, orient="horizontal", command=strip.xview)
        strip.configure(xscrollcommand=self._bar.set)
        strip.create_window(0, 0, window=self._row, anchor="nw")
        strip.pack(fill="both", expand=True)
        ttk.Button(page, text=tr("Look again"), command=self.show).pack(
            side="left", anchor="n", pady=theme.px(page, 6)
        )
        self._note = ttk.Label(page, style="Quiet.TLabel", wraplength=theme.px(window, 260))
        self._note.pack(side="left", padx=theme.px(page, 12))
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
            was_asking = card.is_asking
            card.refresh()
            if card.is_asking and not was_asking and self._window.state() == "withdrawn":
                self._window.deiconify()

    def close(self) -> None:
        for card in self._cards.values():
            card.stop()
        for card in self._cards.values():
            card.join()

    def _list(self, devices: list[Attached]) -> None:
        self._note.configure(text="" if devices else f"{tr('No device was found.')} {tr(SWITCH_ADB_ON)}")
        for device in devices:
            if device.serial not in self._cards:
                self._cards[device.serial] = card = _Card(self._row, device, self._preferences)
                card.pack(side="left", fill="both", expand=True, padx=(0, theme.px(card, 12)))
            self._cards[device.serial].device = device
        self._row.update_idletasks()
        width, height = self._row.winfo_reqwidth(), self._row.winfo_reqheight()
        most = self._row.winfo_screenwidth() - theme.px(self._row, 48)
        self._strip.configure(width=min(width, most), height=height, scrollregion=(0, 0, width, height))
        if width > most:
            self._bar.pack(fill="x", after=self._strip)


class _Card(ttk.Frame):
    def __init__(self, parent: tk.Misc, device: Attached, preferences: Preferences) -> None:
        super().__init__(parent)
        self.device, self._preferences = device, preferences
        self._play: Play | None = None
        self._thread: threading.Thread | None = None
        self._failure = ""
        ttk.Label(self, text=short(device.name, 34), style="Heading.TLabel").pack(anchor="w")
        self._face = face = Face(self)
        face.pack(fill="both", expand=True)
        face.start.configure(command=self._start_or_pause)
        face.stop.configure(command=self.stop, text=tr("Stop"))

    @property
    def _live_play(self) -> Play | None:
        return self._play if self._thread and self._thread.is_alive() else None

    @property
    def is_asking(self) -> bool:
        return self._face.question.is_asked

    def stop(self) -> None:
        if self._play:
            self._play.controls.quit()

    def join(self) -> None:
        if self._thread:
            self._thread.join(CLOSE_S)

    def refresh(self) -> None:
        face, live = self._face, self._live_play
        if trouble := self._failure or (not live and self.device.fix):
            face.say(tr("That did not work"), trouble, theme.ALERT)
        elif live and not live.controls.playing:
            face.say(tr("Paused"), "", theme.GOLD)
        elif self._play:
            face.say_status(self._play)
        else:
            face.say(tr("Ready"), tr("Open the game on it, and press Start."), theme.TEXT)
        settings = self._preferences.choice.settings(None, is_practice=False)
        face.show(self._play, settings, is_live=live is not None)
        action = tr("Start") if not live else tr("Pause") if live.controls.playing else tr("Go on")
        update(face.start, text=action)
        update(face.stop, state="normal" if live else "disabled")

    def _start_or_pause(self) -> None:
        if live := self._live_play:
            live.controls.toggle()
            return
        self._play, self._failure = Play(self._preferences.choice, Keys()), ""
        self._thread = threading.Thread(target=self._run, args=(self._play,), daemon=True)
        self._thread.start()

    def _run(self, play: Play) -> None:
        try:
            play_on_android(self.device.serial, play)
        except Exception as error:
            self._failure = explain(error)
