"""The manual's examples run, and its links lead somewhere."""

import re
from pathlib import Path

import pytest

import solver

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def first_block(page, language):
    return re.search(rf"```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)[1]


def test_the_python_example_runs():
    names = {}
    exec(first_block("docs/commands.md", "python"), names)
    assert (names["row"], names["col"], names["row2"], names["col2"]) == (0, 1, 1, 1)


def test_the_text_board_is_read():
    board = solver.Board.parse(first_block("docs/solver.md", ""))
    assert board.specials == {(2, 1): solver.Special.CROSS}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_has_its_page_and_heading(page):
    for name, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / name if name else page
        assert target.is_file(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]
