"""Windows and the screen saver on X11."""

import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import takewhile
from pathlib import Path
from typing import Any

from Xlib import X, Xutil, error, xauth
from Xlib.display import Display
from Xlib.protocol.event import ClientMessage

from .errors import CaptureError, NoDisplayError
from .rect import Rect
from .window import Window, emulators_first, spans

# How long to believe which application window a window manager's frame holds.
FRAME_MEMORY_S = 1.0
# Window managers put an application's window at most this deep in their frame.
FRAME_DEPTH = 3
# Of a window whose pixels have an alpha.
ALPHA_DEPTH = 32
# Longer titles are cut. The unit is X11's: four bytes.
PROPERTY_WORDS = 1024
# Shorter than any desktop's shortest idle time.
WAKE_EVERY_S = 20.0
# python3-xlib raises TypeError while it reports a broken socket.
CONNECTION_LOST = (error.ConnectionClosedError, OSError, TypeError)


def _connect() -> Any:
    if not (name := os.environ.get("DISPLAY")):
        raise NoDisplayError("there is no display (DISPLAY is not set). Run this on an X11 desktop")
    # python3-xlib refuses to connect with no authority file, and warns of an empty one on standard output.
    if not os.access(os.environ.get("XAUTHORITY", os.environ.get("HOME", "") + "/.Xauthority"), os.R_OK):
        os.environ["XAUTHORITY"] = os.devnull
    xauth.print = lambda *_: None
    try:
        display = Display(name)
    except (error.DisplayError, OverflowError, *CONNECTION_LOST) as cause:
        raise NoDisplayError(f"the display {name} does not answer. Check DISPLAY and XAUTHORITY") from cause
    display.set_error_handler(lambda *_: None)  # Else a request to a closed window is printed.
    return display


def _disconnect(display: Any) -> None:
    with suppress(*CONNECTION_LOST):
        display.close()


def require_display() -> None:
    _disconnect(_connect())


@contextmanager
def stay_awake() -> Iterator[None]:
    display, done = _connect(), threading.Event()
    idle_s = display.get_screen_saver().timeout
    interval_s = min(WAKE_EVERY_S, idle_s / 4) if idle_s > 0 else WAKE_EVERY_S

    def keep_waking() -> None:
        with suppress(*CONNECTION_LOST):
            while not done.is_set():
                display.force_screen_saver(X.ScreenSaverReset)
                display.flush()
                done.wait(interval_s)

    thread = threading.Thread(target=keep_waking, name="stay awake", daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
        _disconnect(display)


class NativeDesktop:
    """A Desktop over one X connection, with or without a window manager."""

    def __init__(self) -> None:
        self._display = _connect()
        self._root = self._display.screen().root
        self._lock = threading.Lock()
        self._interrupted = False
        self._framed: dict[int, tuple[Any, bool]] = {}
        self._framed_since = 0.0

    def close(self) -> None:
        with self._lock:
            _disconnect(self._display)

    def windows(self) -> list[Window]:
        tops, found = [], []
        with self._asking():
            tops = self._root.query_tree().children
        for top in reversed(tops):
            with self._asking():
                window = self._managed_in(top) or top
                if self._is_application(window) and not self._host_of(top):
                    found.append(self._describe(window))
        return emulators_first(window for window in found if window.title or window.class_name)

    def client_rect(self, handle: int) -> Rect | None:
        with self._asking():
            return self._rect_of(self._window(handle))
        return None

    def is_showing(self, handle: int) -> bool:
        with self._asking():
            window = self._window(handle)
            # Compositors may keep a minimised window mapped, to draw its thumbnail.
            return _is_viewable(window) and self._state(window) != Xutil.IconicState
        return False

    def window_at(self, x: int, y: int) -> int | None:
        if max(abs(x), abs(y)) >= 2**15:  # Past what the protocol can carry, so on no screen.
            return None
        with self._asking():
            # The server heeds input shapes here, so a click-through overlay is passed over.
            top = self._root.translate_coords(self._root, x, y).child
            return (self._host_of(top, (x, y)) or self._held_by(top)[0]).id if top else None
        return None

    def foreground(self) -> Window | None:
        with self._asking():
            window = self._display.get_input_focus().focus
            if window == X.PointerRoot:  # With no window manager, keys go to the window under the pointer.
                window = self._root.query_pointer().child
            if not window or window == self._root:
                return None
            while (parent := window.query_tree().parent) != self._root:
                window = parent
            window = self._host_of(window) or self._managed_in(window) or window
            return self._describe(window) if self._is_application(window) else None
        return None

    def bring_to_front(self, handle: int) -> None:
        with self._asking():
            window = self._window(handle)
            if self._state(window) is not None:
                as_the_user = 2  # Window managers may ignore a request from a mere application.
                message = ClientMessage(
                    window=window,
                    client_type=self._display.get_atom("_NET_ACTIVE_WINDOW"),
                    data=(32, [as_the_user, X.CurrentTime, 0, 0, 0]),
                )
                self._root.send_event(message, X.SubstructureRedirectMask | X.SubstructureNotifyMask)
            window.map()
            window.configure(stack_mode=X.Above)
            self._display.sync()

    def outranks_us(self, handle: int) -> bool:
        return False  # X11 delivers input whoever owns the window.

    @contextmanager
    def _asking(self) -> Iterator[None]:
        """Hold the connection. If a window closes meanwhile, the rest of the block is skipped."""
        with self._lock:
            if self._interrupted:
                _disconnect(self._display)
                self._display = _connect()
                self._root, self._interrupted = self._display.screen().root, False
            try:
                yield
            except error.XError:
                pass
            except CONNECTION_LOST as cause:
                self._interrupted = True
                raise CaptureError("the display has closed") from cause
            except (KeyboardInterrupt, SystemExit):
                self._interrupted = True  # Xlib would wait for ever for the half-made request.
                raise

    def _window(self, handle: int) -> Any:
        return self._display.create_resource_object("window", handle)

    def _rect_of(self, window: Any) -> Rect:
        size, corner = window.get_geometry(), self._root.translate_coords(window, 0, 0)
        return Rect(corner.x, corner.y, size.width, size.height)

    def _held_by(self, top: Any) -> tuple[Any, bool]:
        """The application's window, and whether it may be an overlay."""
        if (now := time.perf_counter()) - self._framed_since > FRAME_MEMORY_S:
            self._framed, self._framed_since = {}, now
        if top.id not in self._framed:
            window = self._managed_in(top) or top
            self._framed[top.id] = window, self._may_be_an_overlay(window)
        return self._framed[top.id]

    def _may_be_an_overlay(self, window: Any) -> bool:
        """See-through, no window in its own right, and no dialog that stops its owner."""
        attributes = window.get_attributes()
        return bool(
            (attributes.override_redirect or self._property(window, "WM_TRANSIENT_FOR"))
            and (
                attributes.win_class == X.InputOnly
                or window.get_geometry().depth == ALPHA_DEPTH
                or self._property(window, "_NET_WM_WINDOW_OPACITY")
            )
            and self._display.get_atom("_NET_WM_STATE_MODAL") not in self._property(window, "_NET_WM_STATE")
        )

    def _host_of(self, top: Any, point: tuple[int, int] | None = None) -> Any:
        """The window whose overlay this is, unless another lies between the two at that point."""
        overlay, may_be_one = self._held_by(top)
        if not may_be_one:
            return None
        area = self._rect_of(overlay)
        x, y = point or (area.left + area.width // 2, area.top + area.height // 2)
        for below in reversed([*takewhile(lambda each: each.id != top.id, self._root.query_tree().children)]):
            if _is_viewable(below) and self._rect_of(below).contains(x, y):
                host = self._held_by(below)[0]
                # The high bits of a window's number are those of the program's connection.
                is_related = not (host.id ^ overlay.id) & ~self._display.display.info.resource_id_mask
                is_related |= host.id in self._property(overlay, "WM_TRANSIENT_FOR")
                is_host = is_related and spans(area, self._rect_of(host))
                return (self._host_of(below, point) or host) if is_host else None
        return None

    def _managed_in(self, top: Any) -> Any:
        """The application's window in a window manager's frame, or None if `top` is no such frame."""
        level = [top]
        for _ in range(FRAME_DEPTH + 1):
            for window in level:
                if self._state(window) is not None:
                    return window
            level = [child for window in level for child in reversed(window.query_tree().children)]
        return None

    def _is_application(self, window: Any) -> bool:
        if (state := self._state(window)) is None:
            attributes = window.get_attributes()
            return attributes.map_state == X.IsViewable and not attributes.override_redirect
        furniture = {self._display.get_atom(f"_NET_WM_WINDOW_TYPE_{name}") for name in ("DESKTOP", "DOCK")}
        types = self._property(window, "_NET_WM_WINDOW_TYPE")
        return state != Xutil.WithdrawnState and furniture.isdisjoint(types)

    def _describe(self, window: Any) -> Window:
        title = self._text(window, "_NET_WM_NAME") or self._text(window, "WM_NAME")
        class_name = self._text(window, "WM_CLASS").rpartition("\0")[2]
        pid = next((value for value in self._property(window, "_NET_WM_PID") if isinstance(value, int)), 0)
        return Window(window.id, title, class_name, _program(pid), pid)

    def _state(self, window: Any) -> int | None:
        """The state that a window manager has given the window, or None if none manages it."""
        return next(iter(self._property(window, "WM_STATE")), None)

    def _property(self, window: Any, name: str) -> Any:
        # One request: python3-xlib's get_full_property fails where its two halves split a character.
        reply = window.get_property(self._display.get_atom(name), X.AnyPropertyType, 0, PROPERTY_WORDS)
        return reply.value if reply else ()

    def _text(self, window: Any, name: str) -> str:
        value = self._property(window, name)
        if isinstance(value, bytes):  # python-xlib always gives bytes, python3-xlib only if not UTF-8.
            try:
                value = value.decode()
            except UnicodeDecodeError:
                value = value.decode("latin-1")
        return value.rstrip("\0") if isinstance(value, str) else ""


def _is_viewable(window: Any) -> bool:
    return bool(window.get_attributes().map_state == X.IsViewable)


def _program(pid: int) -> str:
    try:
        return Path(f"/proc/{pid}/exe").readlink().name
    except OSError:
        return ""
