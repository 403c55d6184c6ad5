"""Which values in a file are the user's. Play marks each that it writes, and an edit breaks the mark."""

import zlib
from collections.abc import Mapping
from typing import Any

from swappilot.profiles.format import Pace, Profile
from swappilot.profiles.rules import NOTHING


def marks_of(profile: Profile) -> list[str]:
    return [_mark(key, value) for key, value in profile.learnable.items() if key not in profile.chosen]


def chosen_in(profile: Profile, file: Mapping[str, Any], marks: tuple[str, ...]) -> frozenset[str]:
    """A value that the file leaves out is play's again."""

    def is_written(key: str) -> bool:
        table, _, name = key.partition(".")
        return table == "kinds" or name in file.get(table, ())

    values = profile.learnable.items()
    return frozenset(key for key, value in values if is_written(key) and _mark(key, value) not in marks)


def chosen_before_marks(profile: Profile) -> frozenset[str]:
    """In formats 1 and 2, only what play could not have written is known to be the user's."""
    play, values = profile.play, profile.learnable
    chosen = {kind.key for kind in profile.kinds if not kind.letter.isalnum()}
    chosen |= {key for key in ("rules.four", "rules.five", "rules.corner") if values.get(key) == NOTHING}
    if play.specials:
        chosen |= {key for key in values if key.startswith("rules.")}
    if play.pace not in (Pace.AUTO, Pace.FAST if play.specials else Pace.CAREFUL):
        chosen.add("play.pace")
    return frozenset(chosen)


def without_default_pace(profile: Profile) -> Profile:
    """Formats 1 and 2 had no "auto", so a "careful" that the user did not choose stood for it."""
    if "play.pace" in profile.chosen or profile.play.pace is not Pace.CAREFUL:
        return profile
    return profile.changed(play=profile.play.model_copy(update={"pace": Pace.AUTO}))


def _mark(key: str, value: object) -> str:
    """A digest and not a copy, which an editor's "replace all" would change along with the value."""
    return f"{key} {zlib.crc32(str(value).encode()):08x}"
