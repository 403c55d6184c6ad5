"""Buttons, hotkeys and the one-player claim on X11."""

import os
import select
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from Xlib import X, error, xauth
from Xlib.display import Display
from Xlib.ext.xtest import fake_input

from .errors import InputError
from .keys import Chord

NUM_LOCK_KEYSYM, SCROLL_LOCK_KEYSYM = 0xFF7F, 0xFF14
# An event's state also tells of held mouse buttons and the keyboard layout, above these bits.
MODIFIER_BITS = 0xFF
# python3-xlib raises TypeError while it reports a broken socket.
CONNECTION_LOST = (error.ConnectionClosedError, OSError, TypeError)


def _connect() -> Any:
    if not (name := os.environ.get("DISPLAY")):
        raise InputError("there is no display (DISPLAY is not set). Run this on an X11 desktop")
    # python3-xlib refuses to connect with no authority file, and warns of an empty one on standard output.
    if not os.access(os.environ.get("XAUTHORITY", os.environ.get("HOME", "") + "/.Xauthority"), os.R_OK):
        os.environ["XAUTHORITY"] = os.devnull
    xauth.print = lambda *_: None
    try:
        return Display(name)
    except (error.DisplayError, OverflowError, *CONNECTION_LOST) as cause:
        raise InputError(f"the display {name} does not answer. Check DISPLAY and XAUTHORITY") from cause


def _disconnect(display: Any) -> None:
    with suppress(*CONNECTION_LOST):
        display.close()


def connect_pointer() -> Any:
    return _connect()


def primary_button(display: Any) -> int:
    """The physical button that acts as button 1.

    pyautogui asks GNOME's setting instead, but that swaps real mice only, and not our events.
    """
    mapping = list(display.get_pointer_mapping())
    return mapping.index(1) + 1 if 1 in mapping else 1


def release(display: Any, button: str | int) -> None:
    """Let go with no move.

    pyautogui moves to a point first. While a window manager holds a click, the pointer is still reported
    where the drag began, and a move to there would undo the drag.
    """
    fake_input(display, X.ButtonRelease, button)
    display.sync()


@contextmanager
def claim_desktop(refusal: InputError) -> Iterator[None]:
    """Own a selection, which the server takes back when the connection closes."""
    display = _connect()
    try:
        selection = display.get_atom("SWAPPILOT_PLAYER")
        owner = display.screen().root.create_window(0, 0, 1, 1, 0, 0, X.InputOnly)
        display.grab_server()  # Else two copies could both find it free.
        if is_free := not display.get_selection_owner(selection):
            owner.set_selection_owner(selection, X.CurrentTime)
        display.ungrab_server()
        display.sync()
        if not is_free:
            raise refusal
        try:
            yield
        finally:
            with suppress(*CONNECTION_LOST):
                owner.destroy()
                display.sync()  # Closing frees it too, but a moment later.
    finally:
        _disconnect(display)


class KeyListener:
    """Passive key grabs on the root window. Only `stop` may be called from another thread."""

    def __init__(self) -> None:
        self._display = _connect()
        self._root = self._display.screen().root
        self._stop_heard, self._stop_said = socket.socketpair()
        self._chords: dict[tuple[int, int], Chord] = {}
        self._locks = X.LockMask | self._mask_of(NUM_LOCK_KEYSYM) | self._mask_of(SCROLL_LOCK_KEYSYM)

    def claim(self, chord: Chord) -> bool:
        keycode = self._display.keysym_to_keycode(chord.key.x11)
        if not keycode:  # Not on this keyboard, and to grab 0 is to grab every key.
            return False
        # A grab is for one exact set of modifiers, and the lock keys count as modifiers.
        variants = {chord.modifiers.x11 | (bits & self._locks) for bits in range(MODIFIER_BITS + 1)}
        refused = error.CatchError(error.BadAccess)
        for modifiers in variants:
            self._root.grab_key(keycode, modifiers, False, X.GrabModeAsync, X.GrabModeAsync, onerror=refused)
        self._display.sync()
        if refused.get_error():
            for modifiers in variants:
                self._root.ungrab_key(keycode, modifiers)
            self._display.sync()
            return False
        self._chords[keycode, chord.modifiers.x11] = chord
        holder = self._root.create_window(0, 0, 1, 1, 0, 0, X.InputOnly)
        holder.set_selection_owner(self._display.get_atom(chord.badge), X.CurrentTime)
        self._display.sync()
        return True

    def has_badge(self, chord: Chord) -> bool:
        return bool(self._display.get_selection_owner(self._display.get_atom(chord.badge)))

    def presses(self) -> Iterator[Chord]:
        """Each press until `stop`, or until the display closes."""
        released_at: dict[int, int] = {}
        for event in self._events():
            if event.type == X.KeyRelease:
                released_at[event.detail] = event.time
            # X11 repeats a held key as a release and a press at the same instant.
            elif event.type == X.KeyPress and released_at.get(event.detail) != event.time:
                modifiers = event.state & MODIFIER_BITS & ~self._locks
                if chord := self._chords.get((event.detail, modifiers)):
                    yield chord

    def stop(self) -> None:
        self._stop_said.close()

    def close(self) -> None:
        _disconnect(self._display)
        self._stop_heard.close()
        self._stop_said.close()

    def _events(self) -> Iterator[Any]:
        with suppress(*CONNECTION_LOST):
            while True:
                while self._display.pending_events():
                    yield self._display.next_event()
                if self._stop_heard in select.select([self._display, self._stop_heard], [], [])[0]:
                    break
            self._root.ungrab_key(X.AnyKey, X.AnyModifier)
            self._display.sync()  # Closing frees the keys too, but a moment later.

    def _mask_of(self, keysym: int) -> int:
        keycode = self._display.keysym_to_keycode(keysym)
        rows = enumerate(self._display.get_modifier_mapping())
        return sum(1 << bit for bit, keycodes in rows if keycode and keycode in keycodes)
