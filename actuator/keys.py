"""Hotkeys as people write them: "F8", "ctrl+shift+p"."""

import string
from typing import NamedTuple


class Codes(NamedTuple):
    """What each platform calls a key or a modifier."""

    win32: int
    x11: int


# RegisterHotKey's flags, and X11's masks.
MODIFIERS = {
    "ctrl": Codes(0x2, 0x4),
    "alt": Codes(0x1, 0x8),
    "shift": Codes(0x4, 0x1),
    "win": Codes(0x8, 0x40),
}
# Virtual-key codes, and keysyms.
NAMED_KEYS = {
    "esc": Codes(0x1B, 0xFF1B),
    "space": Codes(0x20, 0x20),
    "pause": Codes(0x13, 0xFF13),
    "insert": Codes(0x2D, 0xFF63),
    "delete": Codes(0x2E, 0xFFFF),
    "home": Codes(0x24, 0xFF50),
    "end": Codes(0x23, 0xFF57),
    "pageup": Codes(0x21, 0xFF55),
    "pagedown": Codes(0x22, 0xFF56),
}
KEYS = {
    **{f"f{index + 1}": Codes(0x70 + index, 0xFFBE + index) for index in range(24)},
    **{name: Codes(ord(name.upper()), ord(name)) for name in string.ascii_lowercase + string.digits},
    **NAMED_KEYS,
}
ALIASES = {"control": "ctrl", "super": "win", "escape": "esc", "del": "delete"}


class Chord(NamedTuple):
    """A key, and the modifiers held with it."""

    modifiers: Codes
    key: Codes

    @property
    def badge(self) -> str:
        """The name that a copy of swappilot holds with the key, since no system tells who has one."""
        return f"swappilot.key.{self.modifiers.win32}.{self.key.win32}"

    @classmethod
    def parse(cls, text: str) -> "Chord":
        words = [word.strip() for word in text.lower().split("+")]
        *modifiers, key = (ALIASES.get(word, word) for word in words)
        if key not in KEYS or not MODIFIERS.keys() >= set(modifiers):
            raise ValueError(
                f"{text!r} is not a hotkey. Write one like F8 or ctrl+shift+p: "
                f"any of {', '.join(MODIFIERS)}, "
                f"then F1 to F24, a letter, a digit, or one of {', '.join(NAMED_KEYS)}"
            )
        held = {MODIFIERS[name] for name in modifiers}
        return cls(Codes(sum(code.win32 for code in held), sum(code.x11 for code in held)), KEYS[key])


def check_key(text: str) -> None:
    """Raise ValueError, with the forms that are allowed, if `text` names no hotkey."""
    Chord.parse(text)
