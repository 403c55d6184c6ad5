"""Which window is the game's."""

from collections.abc import Callable, Iterable, Sequence

from capture import Desktop, Window
from swappilot.errors import BadInputError
from swappilot.profiles import WindowBinding
from swappilot.words import printable

Ask = Callable[[Sequence[Window]], Window]


def describe(window: Window) -> str:
    source = window.emulator or window.program or window.class_name
    return printable(f'"{window.title}" ({source})' if source else f'"{window.title}"')


def refuse_to_guess(windows: Sequence[Window]) -> Window:
    listing = "".join(f"\n  {describe(window)}" for window in windows)
    raise BadInputError(
        f"{len(windows)} windows match. Close the others, or give more of one title with --window:{listing}"
    )


def chosen_window(
    desktop: Desktop,
    part_of_title: str | None,
    binding: WindowBinding | None = None,
    ask: Ask = refuse_to_guess,
) -> Window | None:
    """The one that the user named, or else the one that a profile is bound to, if that is open."""
    if part_of_title:
        matches = _named_windows(desktop, part_of_title)
    else:
        matches = bound_windows(binding, desktop.windows()) if binding else []
    return ask(matches) if len(matches) > 1 else next(iter(matches), None)


def _named_windows(desktop: Desktop, part_of_title: str) -> list[Window]:
    wanted = part_of_title.casefold()
    # A terminal may show the very command line as its title.
    windows = [window for window in desktop.windows() if "--window" not in window.title]
    matches = [window for window in windows if wanted in window.title.casefold()]
    matches = [window for window in matches if window.title.casefold() == wanted] or matches
    if not matches:
        raise BadInputError(
            f'no window has "{printable(part_of_title)}" in its title. '
            "Open the game first; `swappilot windows` lists the titles."
        )
    return matches


def binding_for(window: Window, size: tuple[int, int] = (0, 0)) -> WindowBinding:
    return WindowBinding(title=window.title, class_name=window.class_name, program=window.program, size=size)


def bound_windows(binding: WindowBinding, windows: Iterable[Window]) -> list[Window]:
    """The best matches. Titles change with the app inside, and classes between an emulator's releases."""

    def likeness(window: Window) -> tuple[bool, bool, bool]:
        program = window.program.casefold() == binding.program.casefold()
        return window.title == binding.title, program, window.class_name == binding.class_name

    def could_be(window: Window) -> bool:
        title, program, class_name = likeness(window)
        return title + program + class_name >= 2 or (program and window.emulator is not None)

    candidates = [window for window in windows if could_be(window)]
    best = max(map(likeness, candidates), default=None)
    return [window for window in candidates if likeness(window) == best]
