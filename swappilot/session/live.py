"""A session on the real desktop or an Android device, with the hotkeys."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

import cv2

import actuator
import capture
from swappilot.devices import MaskedScreen, open_android, open_desktop
from swappilot.ocr import is_ocr_installed, warm_up
from swappilot.record import Recorder
from swappilot.screens import CounterReader
from swappilot.session.controls import Controls, Plan, Settings
from swappilot.session.loop import Session
from swappilot.session.messages import Messenger
from swappilot.session.status import Notice


@contextmanager
def live_session(
    plan: Plan,
    settings: Settings,
    controls: Controls,
    *,
    hints_only: bool = False,
    record: Path | None = None,
    with_hotkeys: bool = True,
    own_windows: Callable[[], Sequence[capture.Rect]] | None = None,
    message_address: str = "",
) -> Iterator[Session]:
    """Enter it on the thread that will call `run`. `own_windows` are those that lie over the game."""
    cv2.setNumThreads(1)  # On a board's few pixels, waking other threads costs more than they save.
    warm_up()
    with ExitStack() as stack:
        messenger = (
            stack.enter_context(Messenger(message_address, plan.keeper.keys)) if message_address else None
        )
        if plan.serial is None:
            device = stack.enter_context(open_desktop(with_mouse=not hints_only))
        else:
            device = stack.enter_context(open_android(plan.serial, with_touch=not hints_only))
        if own_windows:
            device = replace(device, screen=MaskedScreen(device.screen, own_windows))
        recorder = Recorder(record, device.desktop) if record else None
        counters = stack.enter_context(CounterReader()) if is_ocr_installed() else None
        background = ThreadPoolExecutor(1, "screens")
        stack.callback(background.shutdown, wait=False)
        session = Session(device, plan, settings, controls, recorder, counters, background, messenger)
        if recorder:
            stack.enter_context(recorder)
        if capture.has_display():
            stack.enter_context(capture.stay_awake())
        if capture.has_display() and with_hotkeys:
            keys = plan.keeper.keys
            hotkeys = actuator.Hotkeys({keys.start_pause: controls.toggle, keys.quit: controls.quit})
            for key in stack.enter_context(hotkeys).taken:
                session.progress.notify(Notice.HOTKEY_TAKEN, key)
        yield session
