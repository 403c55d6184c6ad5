"""Joins our changes to a profile with those that an editor or another program has made meanwhile."""

from dataclasses import replace
from typing import TypeVar

import vision
from swappilot.errors import SwappilotError
from swappilot.profiles.buttons import Button, unused_button_name
from swappilot.profiles.format import KindEntry, Profile, kind_entries, palette_of
from swappilot.profiles.table import Table

_Table = TypeVar("_Table", bound=Table)
_JOINED_BY_KEY = ("play", "timing", "ground", "rules", "counters")
_TAKEN_WHOLE = ("window", "board", "hotkeys")


def merged(base: Profile, ours: Profile, theirs: Profile) -> Profile:
    """Both began as `base`. What a user set stands over what play learned, and else the later: ours."""
    if theirs == base:
        return ours
    before, now = base.learnable, ours.learnable
    set_by_us = {key for key in ours.chosen if key not in base.chosen or now.get(key) != before.get(key)}
    kept = theirs.chosen - set_by_us - (base.chosen - ours.chosen)
    tables: dict[str, object] = {
        name: getattr(theirs if getattr(ours, name) == getattr(base, name) else ours, name)
        for name in _TAKEN_WHOLE
    }
    for name in _JOINED_BY_KEY:
        old, own, other = (getattr(each, name) for each in (base, ours, theirs))
        changes = {
            key: value
            for key, value in own
            if f"{name}.{key}" in set_by_us or (value != getattr(old, key) and f"{name}.{key}" not in kept)
        }
        tables[name] = other.model_copy(update=changes)
    return theirs.changed(
        **tables,
        buttons=_merged_buttons(base.buttons, ours.buttons, theirs.buttons),
        kinds=_merged_kinds(base, ours, theirs, kept),
        chosen=kept | set_by_us,
    )


def _merged_buttons(
    base: tuple[Button, ...], ours: tuple[Button, ...], theirs: tuple[Button, ...]
) -> tuple[Button, ...]:
    """Of two buttons that arrive under one name, ours is the later, and gets a number."""
    old, own = ({button.name: button for button in each} for each in (base, ours))
    buttons, arrived = [], [button for button in ours if button not in base]
    for button in theirs:
        was, now = old.get(button.name), own.get(button.name)
        if was and now in arrived and was.picture == now.picture == button.picture:
            arrived.remove(now)
            buttons.append(_with_changes(button, was, now))
        elif button in ours or button not in base:
            buttons.append(button)
    for button in arrived:
        if not any(each.name == button.name and each.is_same_as(button) for each in buttons):
            name = unused_button_name(button.name, [each.name for each in buttons])
            buttons.append(button.model_copy(update={"name": name}))
    return tuple(buttons)


def _with_changes(table: _Table, was: _Table, now: _Table) -> _Table:
    return table.model_copy(update={key: value for key, value in now if value != getattr(was, key)})


def _merged_kinds(
    base: Profile, ours: Profile, theirs: Profile, kept: frozenset[str]
) -> tuple[KindEntry, ...]:
    """`kept` are the keys that the user has set and we have not."""
    old, own, other = ({kind.key: kind for kind in each.kinds} for each in (base, ours, theirs))
    kinds = [
        _merged_kind(old[key], own[key], kind) if key in old and key in own and key not in kept else kind
        for key, kind in other.items()
        if key in own or key not in old or (key in kept and kind != old[key])
    ]
    palette = palette_of(tuple(kinds))
    for kind in (kind for key, kind in own.items() if key not in old and key not in other):
        palette = _with_new_kind(palette, kind, is_taught=kind.key in ours.chosen)
    return kind_entries(palette) or ours.kinds


def _merged_kind(was: KindEntry, now: KindEntry, other: KindEntry) -> KindEntry:
    looks = [look for look in other.looks if look in now.looks or look not in was.looks]
    looks += [look for look in now.looks if look not in was.looks and look not in looks]
    return _with_changes(other, was, now).model_copy(update={"looks": tuple(looks)})


def _with_new_kind(palette: vision.Palette, entry: KindEntry, *, is_taught: bool) -> vision.Palette:
    """One that play found is left out if its letter has been taken: play finds it again, if it is missing."""
    [kind] = palette_of((entry,)).kinds
    try:
        if kind.role == "piece" and kind.letter in palette.letters:
            return palette.joined(kind) if is_taught else palette
        return replace(palette, kinds=(*palette.kinds, kind))
    except vision.PaletteError as error:
        if is_taught:
            raise SwappilotError(
                f"with what another program has just saved, the profile has {error}."
            ) from None
        return palette
