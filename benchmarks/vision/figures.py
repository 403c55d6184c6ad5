"""Each accuracy figure, as a function that measures it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random

from benchmarks.vision.screenshots import SHARED, Screenshot
from benchmarks.vision.sprites import SpriteBoards
from fixtures.desktops import cluttered_desktop, paste
from fixtures.lights import LIGHTS
from fixtures.made_up import STYLES, as_jpeg, random_game
from fixtures.scoring import EDGE_TOLERANCE, edge_error, letter_map, score_cells
from vision import (
    Grid,
    Image,
    Palette,
    find_board,
    learn_palette,
    looks_like_tiantian,
    read_board,
    tiantian_palette,
)


@dataclass(frozen=True)
class Figure:
    """So many failures in so many tries, and the share of them that is allowed."""

    name: str
    failures: int
    tries: int
    allowed: float
    where: Sequence[str] = ()

    @property
    def is_met(self) -> bool:
        return self.tries > 0 and self.failures <= self.allowed * self.tries


def _figure(name: str, passed: dict[str, bool], allowed: float) -> Figure:
    failed = [case for case, is_right in passed.items() if not is_right]
    return Figure(name, len(failed), len(passed), allowed, failed)


def _is_found(found: Grid | None, true: Grid, game: str = "") -> bool:
    return edge_error(found, true, cut_column=game == "anipang") <= EDGE_TOLERANCE


@cache
def calibrated(shot: Screenshot) -> tuple[Grid, Palette] | None:
    image = shot.load()
    grid = find_board(image)
    return (grid, learn_palette(image, grid)) if grid else None


def finding(shots: Sequence[Screenshot], pastes: int) -> Iterator[Figure]:
    boards = [(shot, shot.grid) for shot in shots if shot.is_settled and shot.grid]
    plain = {shot.name: _is_found(find_board(shot.load()), grid, shot.game) for shot, grid in boards}
    yield _figure("Boards not found unaided", plain, 0.05)
    menus, pasted = [shot.load() for shot in shots if shot.grid is None], {}
    for shot, grid in boards:
        for turn in range(pastes):
            random = Random(f"{shot.name} {turn}")
            desktop, scale = cluttered_desktop(random, 1920, 1080, menus), 2 ** random.uniform(-1, 1)
            true = paste(random, desktop, shot.load(), grid, scale)
            pasted[f"{shot.name} at {scale:.2f}x"] = _is_found(find_board(desktop), true, shot.game)
    yield _figure("Not found at 0.5x to 2x on a cluttered desktop", pasted, 0.05)


def reading(shots: Sequence[Screenshot]) -> Iterator[Figure]:
    """Calibrate unaided on each image, and read the others of its game. A board not found is all unread."""
    total: Counter[str] = Counter()
    where: dict[str, set[str]] = {"misread": set(), "unread": set()}
    boards = [(shot, shot.cells) for shot in shots if shot.is_settled and shot.cells]
    for first, first_cells in boards:
        for other, cells in boards:
            if other.game == first.game and other is not first:
                counts = _cross_read(first, first_cells, other.load(), cells)
                total += counts
                for outcome in where.keys() & counts.keys():
                    where[outcome].add(other.name)
    for outcome, allowed in (("misread", 0.001), ("unread", 0.03)):
        name = f"Cells {outcome}, calibrated on another image"
        yield Figure(name, total[outcome], total.total(), allowed, sorted(where[outcome]))


def _cross_read(
    first: Screenshot, first_cells: Sequence[str], image: Image, cells: Sequence[str]
) -> Counter[str]:
    if learned := calibrated(first):
        grid, palette = learned
        found = find_board(image, (grid.rows, grid.cols), palette)
        if found and grid.rows == len(cells) and (read := read_board(image, found, palette)).is_board:
            letters = letter_map(read_board(first.load(), grid, palette).board.cells, first_cells)
            return score_cells(read.board.cells, cells, letters)
    return Counter(unread=len("".join(cells)))


def relit(shots: Sequence[Screenshot]) -> Iterator[Figure]:
    """Calibrate unaided on each game's first image, and find and read its last under each light."""
    games = {shot.game: shot for shot in shots if shot.is_settled}
    firsts = {shot.game: shot for shot in reversed(shots) if shot.is_settled}
    for name, light in LIGHTS.items():
        counts = {
            game: _cross_read(firsts[game], firsts[game].cells or (), light(last.load()), last.cells or ())
            for game, last in games.items()
        }
        total, where = sum(counts.values(), Counter[str]()), [it for it in counts if counts[it]["unread"]]
        wrong = total["unread"] + total["misread"]
        yield Figure(
            f"Cells unread or misread under {name}",
            wrong,
            total.total(),
            0.05 if "3400" in name else 0.1,
            where,
        )


def refusing(shots: Sequence[Screenshot], desktops: int) -> Iterator[Figure]:
    menus = {shot: shot.load() for shot in shots if shot.grid is None}
    unaided = {shot.name: find_board(image) is None for shot, image in menus.items()}
    for seed in range(desktops):
        desktop = cluttered_desktop(Random(seed), 1920, 1080, list(menus.values()))
        unaided[f"desktop {seed}"] = find_board(desktop) is None
    yield _figure("Menus and desktops taken for a board, unaided", unaided, 0)
    with_profile = {}
    for board in shots:
        if board.is_settled and (learned := calibrated(board)):
            grid, palette = learned
            for menu, image in menus.items():
                with_profile[f"{menu.name} as {board.name}"] = not any(
                    read_board(image, grid, each).is_board
                    for each in (palette, tiantian_palette(), learn_palette(image, grid))
                )
    yield _figure("Menus taken for a board, at a profile's grid", with_profile, 0)


def target_game(shots: Sequence[Screenshot], boards: int) -> Iterator[Figure]:
    cells: dict[str, bool] = {}
    recognised = {}
    for shot in shots:
        if shot.grid and shot.cells:
            image, has_its_art = shot.load(), shot.game in ("ttaxc", "ttaxcclone", "html5")
            recognised[shot.name] = looks_like_tiantian(image, shot.grid) == has_its_art
            if shot.game == "ttaxc":
                read = "".join(read_board(image, shot.grid, tiantian_palette()).board.cells)
                cells |= {
                    f"{shot.name} {at}": read[at] == true for at, true in enumerate("".join(shot.cells))
                }
    yield _figure("Cells of ttaxc-1 and ttaxc-2 unlike their labels", cells, 0)
    sprites, composed = SpriteBoards(SHARED / "sprites"), {}
    for seed in range(boards):
        image, grid, true_cells = sprites.compose(Random(seed))
        composed[f"seed {seed}"] = read_board(image, grid, tiantian_palette()).board.cells == true_cells
        recognised[f"seed {seed}"] = looks_like_tiantian(image, grid)
    yield _figure("Sprite boards with a cell wrong or unread", composed, 0)
    yield _figure("Boards wrongly held to be, or not to be, the target game", recognised, 0)


def made_up_games(seeds: range) -> Iterator[Figure]:
    """Find and learn on one deal, and read another."""
    found, total = {}, Counter[str]()
    for seed in seeds:
        random = Random(seed)
        game = random_game(random, STYLES[seed % len(STYLES)])
        first = game.deal(random)
        second = game.deal(random)  # It may bring a kind that the first lacked.
        images = [
            as_jpeg(game.draw(cells), 80) if seed % 3 == 0 else game.draw(cells) for cells in (first, second)
        ]
        grid = find_board(images[0])
        found[f"seed {seed}"] = _is_found(grid, game.grid)
        if grid and found[f"seed {seed}"]:
            palette = learn_palette(images[0], grid)
            before, after = (read_board(image, grid, palette).board.cells for image in images)
            total += score_cells(after, second, letter_map(before, first))
    yield _figure("Made-up games not found", found, 0.05)
    yield Figure("Cells of made-up games misread", total["misread"], total.total(), 0.001)
    yield Figure("Cells of made-up games unread", total["unread"], total.total(), 0.03)
