"""How a round ended, by the screen that follows it."""

from typing import NamedTuple

from swappilot.profiles import Ending, Line
from swappilot.screens import vocabulary as words
from swappilot.screens.screen import Screen, headlines, label_of, middle

# Bytes of UTF-8. "Level 12 complete" is a verdict; a whole sentence with such a word is a goal or a taunt.
_LONGEST_VERDICT = 24


class RoundEnd(NamedTuple):
    is_said: bool = False
    outcome: Ending | None = None
    score: int | None = None

    def following(self, earlier: "RoundEnd") -> "RoundEnd":
        """One screen may give the score, and the next the outcome."""
        score = earlier.score if self.score is None and earlier.is_said else self.score
        return RoundEnd(self.is_said, self.outcome or earlier.outcome, score)


def round_end(screen: Screen, score_at: tuple[float, float] | None, last_score: int | None) -> RoundEnd:
    """`score_at` is where play shows the score, in percent, and `last_score` what was last read there."""
    if any(words.says_shuffling(line.words) for line in screen.lines):  # "No more moves" ends nothing there.
        return RoundEnd()
    titles = headlines(screen.lines)
    verdicts = [
        line
        for line in sorted(screen.lines, key=lambda line: -line.height)
        if words.ends_a_round(line.words)
        and not _states_a_goal(line.words)
        and (_is_short(line.words) or (line in titles and not _tells_how_to_win(line.words)))
    ]
    outcome = next(filter(None, (words.ending_in(line.words) for line in verdicts)), None)
    return RoundEnd(bool(verdicts), outcome, _final_score(screen, bool(verdicts), score_at, last_score or 0))


def _is_short(text: str) -> bool:
    return len(words.letters(text).encode()) <= _LONGEST_VERDICT


def _tells_how_to_win(text: str) -> bool:
    """A hint over the board may be the largest print, while an effect hides the board."""
    return words.sets_a_task(text) and words.ending_in(text) is Ending.WON


def _states_a_goal(text: str) -> bool:
    return bool(words.numbers(words.without_level(text))) or words.names_another_score(text)


def _final_score(screen: Screen, is_over: bool, at: tuple[float, float] | None, least: int) -> int | None:
    """The largest print of those that are called the score; else a bare number under the verdict."""
    labelled, bare = [], []
    for line in screen.lines:
        found = words.numbers(words.without_level(line.words))
        text = line.words if words.letters(line.words) else f"{label_of(line, screen.lines)} {line.words}"
        if len(found) != 1 or ":" in words.NUMBER.findall(words.plain(line.words))[-1]:
            continue
        if _is_under_a_number(line, screen):  # Its label is that one's, as in "Score 120 / 5000".
            continue
        if words.names_a_score(text) and not words.names_a_purchase(text):
            labelled.append((line.height, int(found[0])))
        elif not (
            words.letters(line.words) or words.hints_at_a_cost(text) or words.names_another_score(text)
        ):
            is_prominent = is_over and not line.has_icon and _is_large(line, screen)
            if int(found[0]) >= least and (is_prominent or (at and _stands_at(line, at, screen))):
                bare.append((line.height, int(found[0])))
    candidates = labelled + bare if is_over else [each for each in labelled + bare if each[1] >= least]
    return max([each for each in candidates if each in labelled] or candidates, default=(0, None))[1]


def _is_under_a_number(line: Line, screen: Screen) -> bool:
    x, y = middle(line)
    over = (
        each
        for each in screen.lines
        if each.left < x < each.left + each.width and 0 < y - middle(each)[1] < 1.5 * line.height
    )
    return not words.letters(line.words) and any(
        words.numbers(each.words) and not words.letters(each.words) for each in over
    )


def _is_large(line: Line, screen: Screen) -> bool:
    heights = sorted(each.height for each in screen.lines)
    return line.height >= heights[(len(heights) - 1) // 2]


def _stands_at(line: Line, percent: tuple[float, float], screen: Screen) -> bool:
    (x, y), area = middle(line), screen.area
    across, down = x - percent[0] * area.width / 100, y - percent[1] * area.height / 100
    return abs(across) < line.width / 2 + line.height and abs(down) < line.height / 2
