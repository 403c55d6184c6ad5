"""The one owner of choosing, naming and saving profiles. A game is known by its pieces."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import NamedTuple, Self

from swappilot.errors import BadInputError
from swappilot.profiles import store
from swappilot.profiles.damaged import Damaged
from swappilot.profiles.format import TIANTIAN, Keys, Profile
from swappilot.profiles.merging import merged

_LEAST_FIT_TO_BLAME = 0.5  # A few of another game's pieces may pass for a small level.


class Known(NamedTuple):
    """A game that has a profile. With no name the profile is in no file."""

    name: str | None
    profile: Profile


class Keeper:
    """Holds the profile of the game in hand. Until a board is seen, an automatic one holds the likeliest."""

    def __init__(self, profile: Profile | None = None, *, saves: bool = False) -> None:
        self.name: str | None = None
        self.profile = profile
        self.is_automatic = profile is None
        self.saves, self._keys = saves, Keys()
        self._stored = profile  # As its file was when we last read or wrote it.
        self._title: str | None = None  # To name a new profile after, for as long as it cannot be saved.

    @classmethod
    def open(cls, name: str | None, window_title: str | None = None, *, may_be_new: bool = False) -> Self:
        """The profile that the user named; else the last one made on such a window, or made at all."""
        keeper = cls(saves=True)
        keeper.is_automatic = name is None
        if name is None and window_title is not None:
            name = _made_on(window_title)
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
        """The profile that fits best, if any fits above 0. One that the user named has no rivals.

        Where that is a damaged one, its error is raised.
        """
        sound, damaged = _saved() if self.is_automatic and self.saves else ([], [])
        known = ([Known(self.name, self.profile)] if self.profile else []) + sound
        best_fit, best = max(
            ((fit(each.profile), each) for each in known), key=lambda pair: pair[0], default=(0, None)
        )
        for each in damaged:
            if (stand_in := each.stand_in()) and fit(stand_in) > max(best_fit, _LEAST_FIT_TO_BLAME):
                raise each.error
        return best if best_fit > 0 else None

    def saving(self) -> AbstractContextManager[None]:
        """Several devices and several programs may work on one profile. Meanwhile none of them saves."""
        return store.locked() if self.saves else nullcontext()

    def keep_calibration(self, profile: Profile, replaced: Known | None, title: str) -> None:
        """Save it as the default. Unless it replaces a profile, or was named, it gets a name of its own."""
        if self.is_automatic and not (replaced and replaced.name == self.name):
            self.name, self._stored = replaced or (None, None)
        self._title = title if self.saves else None
        self.keep(profile, as_default=True)

    def keep(self, profile: Profile, *, as_default: bool = False) -> Profile:
        """Save what was learned or taught. The result also has whatever was edited in the file meanwhile."""
        self.profile = profile
        if self.name is None and self._title is None:
            return profile
        with store.locked():
            if self.name is None:
                _refuse_if_it_may_have_one()
                self.name, self._stored = store.unused_name(self._title or ""), None
            self._save(self.name, profile, as_default=as_default or self._stored is None)
        return self.profile

    def _save(self, name: str, profile: Profile, *, as_default: bool) -> None:
        in_file = store.load(name) if store.path_of(name).exists() else self._stored
        if in_file:
            # With no stored one, another program has made the file since we looked, and ours is the later.
            profile = merged(self._stored or in_file.changed(buttons=()), profile, in_file)
        # Only the present format tells the user's edits from play's.
        if as_default or profile != in_file or store.is_of_an_earlier_format(name):
            store.save(name, profile, as_default=as_default)
        self.profile = self._stored = profile


def _saved() -> tuple[list[Known], list[Damaged]]:
    """The default first."""
    sound, damaged = [], []
    for name in dict.fromkeys(filter(None, [store.default_name(), *store.saved_names()])):
        try:
            sound.append(Known(name, store.load(name)))
        except BadInputError as error:
            damaged.append(Damaged.at(store.path_of(name), error))
    return sound, damaged


def _made_on(window_title: str) -> str | None:
    """A damaged one is reported now, before a round has cost a life, unless a sound one may be the game's."""
    sound, damaged = _saved()
    bindings = {each.name: each.profile.window for each in sound}
    name = next((name for name, window in bindings.items() if window and window.title == window_title), None)
    if name is None and window_title and all(bindings.values()):
        for each in damaged:
            if each.was_made_on(window_title):
                raise each.error
    return name


def _refuse_if_it_may_have_one() -> None:
    """A file that no longer shows its pieces may be any game's, and a new profile would hide its loss."""
    for each in _saved()[1]:
        if each.stand_in() is None:
            raise each.error
