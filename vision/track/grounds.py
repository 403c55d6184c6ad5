"""Which cells have a target under them, from what shows round the pieces that pass over them.

One picture cannot tell a pale tile from jelly, so play labels the grounds: one that has given way to another
was a target, and one that has outlasted a match is none. Like grounds vote for each cell, beside the model.
"""

from collections import deque
from collections.abc import Iterable
from dataclasses import replace
from itertools import compress

import numpy as np

from solver import Cell
from vision.kinds import SAME_GROUND, Content, Guess, Palette
from vision.patches import Flags, Floats, floats, from_opponent, lengths, opponent
from vision.read import Survey
from vision.track.ground_votes import NEARLY_ALL, PROOFS, Ground, apart, odds_of

_SAME = 25.0  # As a distance: one cell's ground under two pieces.
_KNOWN_COLOUR = 0.9  # As log odds.
_LAID_BARE = 0.25  # The vote against a ground that another has given way to, which may be a second layer.
_NEWS = 0.4  # The latest guess's share.
_A_BACKDROP = 4  # In cells. A hint lies over fewer.
_SUREST = 0.01
_MOST_KEPT = 150  # Grounds of earlier levels.
# For a colour to be kept as a target's: it has worn under so many kinds. To be dropped:
# so many cells have outlasted a match, and so many for each that wore. A target may have layers.
_KINDS_ON_IT, _STAYS_TO_REFUTE, _STAYS_A_WEAR = 2, 9, 3
_MOST_COLOURS = 6
_IN_DOUBT = 1.5  # As log odds. A counter may be of something else, and so overturns no more than this,
_BORNE_OUT, _MOST_AGREEMENTS = 0.75, 5  # but so much more for each of its values that was as believed.
_HIDDEN = 1.2  # As log odds: the most for a ground under a thing, so that a counter can overturn it.
_GOES_ON = 2  # Matches, after the last target.
_MOST_LAG = 4  # In matches, by which a counter is read late.


class Grounds:
    def __init__(self, first: Survey, earlier: "Grounds | None" = None) -> None:
        """What was proved in an `earlier` level of the game holds from the start."""
        self.targets = first.targets.copy()
        self._histories: list[list[Ground]] = [[] for _ in first.patches]
        self._known: list[Ground] = earlier._voters[-_MOST_KEPT:] if earlier else []
        self._last_seen_at = np.inf  # The match after which a target was last believed in.
        self._has_outlasted = np.zeros(len(first.patches), bool)  # A match, under an earlier backdrop.
        self._beliefs = deque[list[tuple[float, Ground]]]([[]], maxlen=_MOST_LAG + 1)  # Before each match.
        self._agreements: set[int] = earlier._agreements if earlier else set()
        self._has_blockers = self._is_counted = False  # The second: by a counter that was near the belief.
        self._has_seen_all = False  # In this level, by its counter.
        self._matches: int = earlier._matches if earlier else 0
        self._matched, self.is_new = np.zeros(first.targets.shape, bool), True
        self._most_odds = np.full(len(first.patches), np.inf)  # Where a thing has come to hide the ground.

    def note_match(self, cells: Iterable[Cell]) -> None:
        self._matches += 1
        self._beliefs.append(self._beliefs[-1])
        for cell in cells:
            self._matched[cell] = True

    def note_count(self, count: int, matches_ago: int) -> None:
        """So many targets were left then. Where it believed in more or fewer, the least sure give way."""
        ranked = sorted(
            self._beliefs[-1 - matches_ago] if matches_ago < len(self._beliefs) else [],
            key=lambda each: -each[0],
        )
        for _, ground in ranked:
            ground.counted = 0
        believed = sum(odds > 0 for odds, _ in ranked)
        if not (may_count_targets(count, believed) or self._is_counted):
            return
        self._is_counted |= count >= PROOFS
        self._agreements |= {count} if abs(believed - count) <= 1 else set()
        self._has_seen_all |= believed == count
        may_lie_hidden = self._has_blockers and not self._has_seen_all
        # It may count layers too, and what lies under blockers, so it is surer that a target is none.
        against = _IN_DOUBT + _BORNE_OUT * min(len(self._agreements), _MOST_AGREEMENTS)
        for rank, (odds, ground) in enumerate(ranked):
            if rank >= count and 0 < odds < against:
                ground.counted = -against
            elif rank < count and -_IN_DOUBT < odds <= 0 and not may_lie_hidden:
                ground.counted = _IN_DOUBT

    def proved(self, palette: Palette) -> Palette:
        """With the colours that have worn, and without those that outlast matches; or else itself."""
        # A change must outlast the next match: a glow passes, and confetti may hang as a level ends.
        worn = [
            each for each in self._voters if each.vote > 0 and self._matches > (each.worn_by or np.inf) + 1
        ]
        plain = [each for each in self._voters if each.vote < 0]
        colours = np.concatenate(
            [opponent(floats(palette.targets).reshape(-1, 3).T[::-1]).T[..., None], _colours(worn)]
        )
        is_worn, is_plain = (
            lengths(colours - _colours(each)[..., 0].T) < SAME_GROUND for each in (worn, plain)
        )
        wears, stays = is_worn.sum(axis=1), is_plain @ floats([-each.vote for each in plain])
        kept = tuple(compress(palette.targets, stays < np.maximum(_STAYS_TO_REFUTE, _STAYS_A_WEAR * wears)))
        kinds = np.array([len({each.kind for each in compress(worn, alike)}) for alike in is_worn], int)
        is_proved = (wears >= PROOFS) & (kinds >= _KINDS_ON_IT) & (wears > _STAYS_A_WEAR * stays)
        if len(new := np.flatnonzero(is_proved & ~palette.marks_a_target(colours))):
            blue, green, red = (
                from_opponent(_colours(worn)[is_worn[new[0]]].mean(axis=0))[:, 0].clip(0, 255).round()
            )
            kept = (*kept, (int(red), int(green), int(blue)))[-_MOST_COLOURS:]
        return palette if kept == palette.targets else replace(palette, targets=kept)

    def observe(self, guess: Guess, survey: Survey, cells: Flags, palette: Palette) -> None:
        self.is_new, self._has_blockers = False, bool(survey.blockers.any())
        # The templates refuse a piece most often where it lies on a target.
        is_plain = (guess.contents == Content.PIECE) & survey.pieces & (guess.special_chances < 0.5)
        shows = cells & (is_plain & ~survey.specials | (guess.contents == Content.EMPTY))
        bare = floats((1 - guess.flat_coverage * is_plain.reshape(-1, 1)) ** 8)
        log_odds = _log_odds(guess.target_chances.ravel())
        latest = {
            at: Ground(
                survey.patches[at].copy(),
                bare[at],
                float(log_odds[at]),
                int(survey.kinds.flat[at]),
                survey.grounds[at].copy(),
            )
            for at in np.flatnonzero(shows).tolist()
        }
        changes = {
            at: apart([now], self._histories[at])[0] for at, now in latest.items() if self._histories[at]
        }
        present = [history[-1] for history in self._histories if history]
        for at, distances in changes.items():
            # A tile that fills its cell passes for the ground, but then every piece of its kind has the same.
            was, now = self._histories[at][-1], latest[at]
            if (
                distances[-1] >= _SAME
                and was.kind != now.kind
                and _is_usual(was, present)
                and _is_usual(now, present)
            ):
                distances[-1] = 0
        # No ground wears under a piece that stays. Where many seem to, the light or the backdrop has changed.
        stayed = [
            each[-1] >= _SAME for at, each in changes.items() if self._has_kept_its_piece(at, latest[at])
        ]
        if sum(stayed) >= max(_A_BACKDROP, len(stayed) / 3):
            self._has_outlasted |= [bool(history) and history[-1].vote <= -1 for history in self._histories]
            self._known, self._histories, changes = self._voters, [[] for _ in self._histories], {}
        for at, now in latest.items():
            self._continue(at, now, changes.get(at, floats([np.inf])))
        self._matched &= ~shows
        self._note_hidden((cells & survey.things).ravel(), shows.ravel(), log_odds)
        if seen := [at for at, history in enumerate(self._histories) if history]:
            grounds = [self._histories[at][-1] for at in seen]
            odds = odds_of(grounds, self._voters) + _KNOWN_COLOUR * palette.marks_a_target(
                survey.grounds[seen]
            )
            odds = np.minimum(odds, self._most_odds[seen])
            self.targets.flat[seen] = odds + [each.counted for each in grounds] > 0
            self._seek_the_last(seen, grounds, odds)
            # Those that no plain piece has shown are as they were first seen.
            unseen = np.delete(self.targets.ravel(), seen).sum()
            self._beliefs[-1] = [
                *zip(odds.tolist(), grounds, strict=True),
                *[(np.inf, grounds[0])] * int(unseen),
            ]

    def _note_hidden(self, hidden: Flags, shown: Flags, log_odds: Floats) -> None:
        """What brought a thing may have worn its ground. The model tells, where it saw that target before."""
        self._most_odds[shown] = np.inf
        for at in np.flatnonzero(hidden & ~shown).tolist():
            was_plain_to_see = self._histories[at] and self._histories[at][-1].log_odds > 0
            self._most_odds[at] = min(_HIDDEN, log_odds[at] + _HIDDEN if was_plain_to_see else np.inf)

    def _seek_the_last(self, seen: list[int], grounds: list[Ground], odds: Floats) -> None:
        """A level that goes on with its targets gone has one that was missed: where it is least sure."""
        if self.targets.any():
            self._last_seen_at = self._matches
        elif self._has_worn and self._matches - self._last_seen_at >= _GOES_ON:
            odds = np.where([each.vote > -1 for each in grounds], odds, -np.inf)
            self.targets.flat[seen[int(odds.argmax())]] = odds.max() > -_IN_DOUBT

    @property
    def _has_worn(self) -> bool:
        return sum(each.worn_by is not None for history in self._histories for each in history) >= PROOFS

    @property
    def _voters(self) -> list[Ground]:
        return self._known + [each for history in self._histories for each in history if each.vote]

    def _has_kept_its_piece(self, at: int, now: Ground) -> bool:
        return self._histories[at][-1].kind == now.kind and not self._matched.flat[at]

    def _continue(self, at: int, now: Ground, changes: Floats) -> None:
        """`changes` is from each ground that the cell has had."""
        history, was_matched = self._histories[at], self._matched.flat[at]
        if changes.min() >= _SAME:
            if history and not self._has_kept_its_piece(at, now):
                history[-1].vote, now.vote = 1, -_LAID_BARE
                history[-1].worn_by = self._matches if was_matched else None
            elif self._has_outlasted[at]:
                now.vote = -1
            history.append(now)
            return
        # What came after it was a hint or a spark, since no target grows back.
        del history[int(changes.argmin()) + 1 :]
        last = history[-1]
        last.patch, last.bare, last.kind = now.patch, now.bare, now.kind
        last.log_odds += _NEWS * (now.log_odds - last.log_odds)
        last.vote = min(last.vote, 0) - was_matched


def may_count_targets(count: int, believed: int) -> bool:
    """Whether a counter is near enough to how many are believed in. It may count layers too."""
    return count / 2 <= believed <= 2 * count + 1


def _is_usual(ground: Ground, present: list[Ground]) -> bool:
    """Whether nearly all pieces of its kind have it."""
    peers = [each for each in present if each.kind == ground.kind and each is not ground]
    return bool(peers) and bool((apart([ground], peers) < _SAME).mean() >= NEARLY_ALL)


def _colours(grounds: list[Ground]) -> Floats:
    return floats([each.colour for each in grounds]).reshape(-1, 3, 1)


def _log_odds(chances: Floats) -> Floats:
    chances = chances.clip(_SUREST, 1 - _SUREST)
    return np.asarray(np.log(chances / (1 - chances)))
