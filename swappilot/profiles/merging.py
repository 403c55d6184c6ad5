"""Joins what play has learned with what was changed in the profile's file meanwhile."""

from typing import Any

from pydantic import ValidationError

from swappilot.profiles.format import Profile

_Table = dict[str, Any]


def merged(base: Profile, ours: Profile, theirs: Profile) -> Profile:
    """Both began as `base`. Where both changed one value, theirs stands: it may be the user's edit."""
    tables = [profile.model_dump() for profile in (base, ours, theirs)]
    kinds = _merged_kinds(*({kind["looks"][0]: kind for kind in each["kinds"]} for each in tables))
    try:
        return Profile.model_validate(_merged(*tables) | {"kinds": kinds})
    except ValidationError:  # Together they have too many kinds.
        return theirs


def _merged(base: Any, ours: Any, theirs: Any) -> Any:
    if all(isinstance(each, dict) for each in (base, ours, theirs)):
        return {key: _merged(base[key], ours[key], value) for key, value in theirs.items()}
    return ours if theirs == base else theirs


def _merged_kinds(base: _Table, ours: _Table, theirs: _Table) -> list[_Table]:
    """A kind is told by its first look. A new one whose letter they took meanwhile is learned again later."""
    kept = [
        _merged(base[look], ours[look], kind) if look in base else kind
        for look, kind in theirs.items()
        if look in ours or look not in base
    ]
    taken = {kind["letter"] for kind in kept if kind["role"] == "piece"}
    new = (kind for look, kind in ours.items() if look not in base and look not in theirs)
    return kept + [kind for kind in new if kind["role"] != "piece" or kind["letter"] not in taken]
