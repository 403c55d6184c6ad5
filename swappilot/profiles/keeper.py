"""The one owner of choosing, naming and saving profiles. A game is known by its pieces."""

import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple, Self

from swappilot.profiles import store
from swappilot.profiles.format import TIANTIAN, Keys, Profile
from swappilot.profiles.merging import merged


class Known(NamedTuple):
    """A game that has a profile. With no name the profile is in no file."""

    name: str | None
    profile: Profile


class Keeper:
    """Holds the profile of the game in hand. Until a board is seen, an automatic one holds the likeliest."""

    lock = threading.RLock()
    """Several devices may be played at once, on one profile."""

    def __init__(self, profile: Profile | None = None, *, saves: bool = False) -> None:
        self.name: str | None = None
        self.profile = profile
        self.is_automatic = profile is None
        self.saves, self._keys = saves, Keys()
        self._stored = profile  # As its file was when we last read or wrote it.

    @classmethod
    def open(cls, name: str | None, window_title: str | None = None, *, may_be_new: bool = False) -> Self:
        """The profile that the user named; else the last one made on such a window, or made at all."""
        keeper = cls(saves=True)
        keeper.is_automatic = name is None
        if name is None and window_title is not None:
            made_on_it = (
                each for each in _saved() if each.profile.window and each.profile.window.title == window_title
            )
            name = next((each.name for each in made_on_it), None)
        elif name is None:
            name = store.default_name()
        keeper.name = name
        if name and (not may_be_new or name == TIANTIAN or store.path_of(name).exists()):
            keeper.profile = keeper._stored = store.load(name)
        return keeper

    @property
    def keys(self) -> Keys:
        return self.profile.hotkeys if self.profile else self._keys

    def choose_keys(self, keys: Keys) -> None:
        """For this profile, and for any that is made next."""
        self._keys = keys
        if self.profile:
            self.keep(self.profile.changed(hotkeys=keys))

    @property
    def path(self) -> Path | None:
        return store.path_of(self.name) if self.name else None

    def game_that_fits(self, fit: Callable[[Profile], float]) -> Known | None:
        """The profile that fits best, if any fits above 0. One that the user named has no rivals."""
        known = [Known(self.name, self.profile)] if self.profile else []
        known += _saved() if self.is_automatic and self.saves else ()
        best_fit, best = max(
            ((fit(each.profile), each) for each in known), key=lambda pair: pair[0], default=(0, None)
        )
        return best if best_fit > 0 else None

    def keep_calibration(self, profile: Profile, replaced: Known | None, title: str) -> None:
        """Save it as the default. Unless it replaces a profile, or was named, it gets a name of its own."""
        if self.is_automatic:
            self.name = replaced.name if replaced else None
        self.profile, self._stored = profile, None
        if self.saves:
            self.name = self.name or store.unused_name(title)
            store.save(self.name, profile, as_default=True)
            self._stored = profile

    def keep(self, profile: Profile) -> Profile:
        """Save what was learned or taught. The result also has whatever was edited in the file meanwhile."""
        self.profile = profile
        if self.name is None:
            return profile
        with self.lock:
            in_file = store.load(self.name) if store.path_of(self.name).exists() else self._stored
            if self._stored and in_file:
                profile = merged(self._stored, profile, in_file)
            if profile != in_file:
                store.save(self.name, profile, as_default=self._stored is None)
        self.profile = self._stored = profile
        return profile


def _saved() -> Iterator[Known]:
    """The default first. A damaged file is passed over, as the user has not asked for it."""
    for name in dict.fromkeys(filter(None, [store.default_name(), *store.saved_names()])):
        if profile := store.load_if_sound(name):
            yield Known(name, profile)
