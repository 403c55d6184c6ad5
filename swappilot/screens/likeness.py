"""Whether a screen is the one on which a button was taught. In doubt it is not."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from itertools import takewhile

from capture import Rect
from swappilot.profiles import Line
from swappilot.screens import vocabulary as words
from swappilot.screens.screen import box_of, headlines, label_of, lines_in, middle, padded, words_of

# In heights of the button. A dialog that gains a line shifts the rest; a price may hardly move.
_DRIFT, _PRICE_DRIFT, CAPTION_REACH = 1.5, 0.6, 0.75
_MISREAD = 0.8  # A line this like another is that line, with a letter misread.
_LEAST_CONTEXT = 4  # Lines that must stand unchanged round a sentence that may differ.
_SENTENCE = 12  # Bytes of UTF-8, which is fair to both scripts.
_TOKEN = re.compile(r"[A-Za-z][A-Za-z'_]{2,}\d+(?![,.]\d)|[A-Za-z][A-Za-z_]*|\d+(?:[,.:]\d+)*|\S")
_NAME = re.compile(r"(?:[A-Z]\w* ?){1,3}|[a-z]+[\d_]\w*|(?:[^\W\d_A-Za-z] ?){1,6}")
_SEPARATORS = ",，:：·•・|-–—"


@dataclass(frozen=True)
class Layout:
    """A screen's lines as they stand round one button. Outside `panel` is the backdrop."""

    lines: Sequence[Line]
    button: Rect
    panel: Rect

    @cached_property
    def own(self) -> list[Line]:
        return lines_in(self.button, self.lines)

    @cached_property
    def others(self) -> list[Line]:
        return [line for line in self.lines if line not in self.own]

    @cached_property
    def dialog(self) -> list[Line]:
        """A title's ribbon or a caption may stand just off the paper."""
        near = lines_in(padded(self.panel, 0, self.button.height), self.others)
        top = min((line.top for line in near if len(words.letters(line.words)) > 1), default=0)
        # Where no paper was found, bare numbers far over the words are the counters of play.
        return [line for line in near if line.top > min(top, self.button.top) - _DRIFT * self.button.height]

    @cached_property
    def headlines(self) -> list[Line]:
        return headlines(self.dialog)

    def is_title(self, line: Line) -> bool:
        return line in self.headlines[:1]

    def is_caption(self, line: Line) -> bool:
        return bool(padded(self.button, CAPTION_REACH * self.button.height).intersection(box_of(line)))

    def is_status_bar(self, line: Line) -> bool:
        """Where a game shows what the player owns."""
        is_over_title = bool(self.headlines) and line.top + line.height <= self.headlines[0].top
        return (line not in self.dialog or is_over_title) and not self.is_caption(line)


def difference(taught: Layout, seen: Layout) -> str | None:
    """The words by which `seen` is another screen; None if it is the same. Both are in `seen`'s pixels."""
    if not _is_same_button(words_of(taught.own), words_of(seen.own)):
        return words_of(seen.own)
    if any(line.has_icon for line in seen.own) and not any(line.has_icon for line in taught.own):
        return words_of(seen.own)  # A coin and its digit may stand within the box of the words.
    gone, new = list(taught.others), list(seen.others)
    for is_alike in (_is_same_line, _has_another_name):
        for line in list(new):
            twins = [each for each in gone if is_alike(each, line, taught, seen)]
            if twins:
                gone.remove(
                    min(twins, key=lambda twin: abs(twin.top - line.top) + abs(twin.left - line.left))
                )
                new.remove(line)
    for line in new:
        if words.names_a_purchase(line.words) or (words.hints_at_a_cost(line.words) and line in seen.dialog):
            return line.words
        if words.names_a_price(line.words) and words.numbers(line.words):
            return line.words
    if lapsed := [line for line in gone if words.says_free(line.words)]:
        return words_of(new or lapsed)
    gone, new = (
        [each for each in gone if each in taught.dialog],
        [each for each in new if each in seen.dialog],
    )
    return None if _may_be_reworded(gone, new, taught, seen) else words_of(new or gone)


def _is_same_button(taught: str, seen: str) -> bool:
    taught, seen = words.without_level(taught), words.without_level(seen)
    return words.letters(taught) == words.letters(seen) and words.numbers(taught) == words.numbers(seen)


def _is_in_place(old: Line, line: Line, taught: Layout, seen: Layout) -> bool:
    if old not in taught.dialog and line not in seen.dialog:
        return True  # The backdrop stays where it is when a dialog shifts.
    drift = _PRICE_DRIFT if words.names_a_price(line.words) or words.says_free(line.words) else _DRIFT
    return padded(box_of(old), drift * seen.button.height).contains(*middle(line))


def _is_same_line(old: Line, line: Line, taught: Layout, seen: Layout) -> bool:
    before, now = words.letters(old.words), words.letters(line.words)
    is_misread = (
        before != now
        and SequenceMatcher(None, before, now).ratio() >= _MISREAD
        and _meaning(old.words) == _meaning(line.words)
        and not words.names_a_price(line.words)
    )
    # A coin or a currency's sign is read as a letter in one picture, and not in the next.
    is_misread |= (
        len(before + now) == 1
        and middle(line)[1] >= seen.button.top
        and words.numbers(old.words) == words.numbers(line.words)
    )
    if not ((before == now or is_misread) and _is_in_place(old, line, taught, seen)):
        return False
    if words.numbers(old.words) == words.numbers(line.words):
        return is_misread or words.names_a_price(old.words) or not words.names_a_price(line.words)
    return len(words.numbers(old.words)) == len(words.numbers(line.words)) and _may_vary(old, line, seen)


def _meaning(text: str) -> object:
    return (
        words.hints_at_a_cost(text),
        words.says_free(text),
        words.names_a_price(text),
        words.ending_in(text),
    )


def _may_vary(old: Line, line: Line, seen: Layout) -> bool:
    """Whether its number is one that differs from round to round, and so no price."""
    is_bare = len(words.letters(line.words).encode()) <= 1
    text = f"{label_of(line, seen.lines)} {line.words}" if is_bare else line.words
    if words.names_a_purchase(text):
        return False
    if seen.is_status_bar(line):
        return True
    is_among_buttons = middle(line)[1] >= seen.button.top or (seen.is_caption(line) and line.has_icon)
    if words.names_a_price(text) or (is_bare and not _is_set_alike(old, line)):
        return False
    if words.names_a_score(text) or (words.names_a_result(text) and not (is_bare and is_among_buttons)):
        return words.names_a_holding(text) or not words.hints_at_a_cost(text)
    if is_among_buttons or words.hints_at_a_cost(text):
        return False
    if is_bare or words.names_a_tally(text):
        return True
    # "Jellies 24" is a count, and "24 acorns" may be a price.
    return line.words[-1].isdigit() and not seen.is_caption(line)


def _is_set_alike(old: Line, line: Line) -> bool:
    """Of two bare numbers. One that has gained a coin, a minus or brackets is no longer the score."""
    before, now = (re.sub(r"[\d\s,.]", "", words.plain(each.words)) for each in (old, line))
    return before == now and (old.has_icon or not line.has_icon)


def _has_another_name(old: Line, line: Line, taught: Layout, seen: Layout) -> bool:
    """A player's, a speaker's or a level's."""
    before, now = (
        [_masked(each) for each in _TOKEN.findall(text.words.rstrip("!！.。…"))] for text in (old, line)
    )
    start = _shared_start(before, now)
    end = _shared_start(before[start:][::-1], now[start:][::-1])
    names = [" ".join(tokens[start : len(tokens) - end]) for tokens in (before, now)]
    rest = "".join(now[:start] + now[len(now) - end :])
    is_set_apart = words.names_a_level(rest) or words.ending_in(rest) or set(rest) & set(_SEPARATORS)
    is_title = taught.is_title(old) or seen.is_title(line)
    # A level may be called after a currency, as a gem mine is.
    is_suspect = words.sells if words.names_a_level(rest) else words.hints_at_a_cost
    return (
        all(_NAME.fullmatch(name) for name in names)
        and not any(is_suspect(each.words) for each in (old, line))
        and words.ending_in(old.words) == words.ending_in(line.words)
        and _is_in_place(old, line, taught, seen)
        and bool(is_set_apart or not (is_title or seen.is_caption(line)))
        and (not words.numbers(rest) or words.names_a_tally(rest))
    )


def _shared_start(one: list[str], other: list[str]) -> int:
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))))


def _masked(token: str) -> str:
    return "0" if token[0].isdigit() else token


def _may_be_reworded(gone: list[Line], new: list[Line], taught: Layout, seen: Layout) -> bool:
    """Games vary a taunt, a level's goal or a line of a story. None of these lines hints at a cost."""
    before, now = words_of(gone), words_of(new)
    if (words.letters(before), words.numbers(before)) == (words.letters(now), words.numbers(now)) and all(
        words.letters(line.words) for line in new
    ):
        return True  # Only broken into lines elsewhere.
    if words.dismisses(words_of(seen.own)):
        return not words.numbers(now)
    unchanged = len(seen.dialog) - len(new) + bool(seen.own)
    if any(map(taught.is_title, gone)) or any(map(seen.is_title, new)) or unchanged < len(gone):
        return False
    if not new:
        return True
    is_one_passage = (
        max(line.top for line in new) - min(line.top for line in new)
        < 2 * sum(line.height for line in new[1:]) + 1
    )
    if unchanged < _LEAST_CONTEXT or not is_one_passage or any(map(seen.is_caption, new)):
        return False
    replaced = [old for old in gone if any(_is_in_place(old, line, taught, seen) for line in new)]
    if words.numbers(now):  # Any other new number may be a price, in a currency that we have no word for.
        tasks = [old for old in replaced if words.sets_a_task(old.words) and _is_a_sentence(old)]
        return bool(tasks) and all(words.sets_a_task(line.words) for line in new if words.numbers(line.words))
    return any(map(_is_a_sentence, replaced)) or (not replaced and now.endswith(("!", "！")))


def _is_a_sentence(line: Line) -> bool:
    """Not a label with its number."""
    return len(words.letters(line.words).encode()) >= _SENTENCE and not line.words[-1].isdigit()
