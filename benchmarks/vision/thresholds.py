"""Leave one game out: choose each main threshold on the other games, and count the errors on that one."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Sequence
from types import ModuleType
from unittest import mock

import cv2
from rich.console import Console
from rich.progress import track
from rich.table import Table

from benchmarks.vision import figures
from benchmarks.vision.screenshots import Screenshot, screenshots
from vision.find import candidates
from vision.kinds import evidence, learning, twins

_THRESHOLDS: tuple[tuple[ModuleType, str], ...] = (
    (candidates, "_LEAST_QUALITY"),
    (twins, "_TWIN"),
    (learning, "_NEAR_TINT"),
    (evidence, "_MOST_TINT"),
    (evidence, "_MOST_MISFIT"),
    (evidence, "_MOST_RESHAPED"),
)
_FACTORS = (0.7, 1, 1.4)
# A wrong board or kind is worse than a cell that is left unread.
_COSTS = Counter(boards=100, misread=30, unread=1)


def _errors(shots: Sequence[Screenshot]) -> Counter[str]:
    figures.calibrated.cache_clear()
    misread, unread = (figure.failures for figure in figures.reading(shots))
    boards = [*figures.finding(shots, pastes=0), *figures.refusing(shots, desktops=0)]
    return Counter(boards=sum(figure.failures for figure in boards), misread=misread, unread=unread)


def _best_factor(errors: dict[float, dict[str, Counter[str]]], left_out: str) -> float:
    """The middle one of those that do best on the other games."""
    costs = {
        factor: sum(
            _COSTS[key] * each[key] for game, each in games.items() if game != left_out for key in each
        )
        for factor, games in errors.items()
    }
    return statistics.median_low(factor for factor, cost in costs.items() if cost == min(costs.values()))


def main() -> None:
    cv2.setNumThreads(1)
    games = defaultdict(list)
    for shot in screenshots():
        games[shot.game].append(shot)
    table = Table("threshold", "shipped", "chosen", "boards wrong", "cells misread", "cells unread")
    for module, name in track(_THRESHOLDS, "Measuring"):
        shipped, errors = getattr(module, name), {}
        for factor in _FACTORS:
            with mock.patch.object(module, name, shipped * factor):
                errors[factor] = {game: _errors(shots) for game, shots in games.items()}
        chosen = {game: _best_factor(errors, game) for game in games}
        total = sum((errors[factor][game] for game, factor in chosen.items()), Counter[str]())
        values = " ".join(f"{shipped * factor:g}" for factor in sorted(set(chosen.values())))
        table.add_row(name, f"{shipped:g}", values, *(str(total[key]) for key in _COSTS))
    Console().print(table)


if __name__ == "__main__":
    main()
