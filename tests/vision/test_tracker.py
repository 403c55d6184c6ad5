import pytest

from solver import PLAIN_RULES, Board, Cell, Match, Special, Swap
from vision import Origin, Reading, Tracker

FOUR = "RRGRB BWRYP GBPWY YPWGB WGYBP"
THE_FOUR = Swap(Cell(0, 2), Cell(1, 2))


class Film:
    """A digit is a thing of that look, _ a gap, and a small letter a marked piece of that kind."""

    def __init__(self, rows, **more):
        self.now, self.tracker = 0.0, Tracker(self.reading(rows, **more), 0.0)
        self.show(rows, **more)

    @staticmethod
    def reading(rows, **more):
        cells = {Cell(row, col): it for row, line in enumerate(rows.split()) for col, it in enumerate(line)}
        return Reading(
            Board(["".join(it.upper() if it.isalpha() else "?" for it in line) for line in rows.split()]),
            is_board=True,
            gaps=frozenset(cell for cell, it in cells.items() if it == "_"),
            unknowns={cell: int(it) for cell, it in cells.items() if it.isdigit()},
            marked=frozenset(cell for cell, it in cells.items() if it.islower()),
            **more,
        )

    def show(self, rows, seconds=1.0, **more):
        self.last = self.reading(rows, **more)
        for _ in range(round(seconds / 0.02)):
            self.now += 0.02
            self.tracker.update(self.last, self.now, 0.02)
            self.tracker.follow(set())
        return self.tracker.odd_tracks

    def swap(self, swap):
        self.tracker.note_order()
        return self.tracker.note_taken(self.last.board, swap, PLAIN_RULES)


@pytest.mark.parametrize("newborn", ["1", "r"])
def test_what_a_long_match_leaves_is_born_of_it(newborn):
    film = Film(FOUR)
    assert film.swap(THE_FOUR)
    film.show("____B BWGYP GBPWY YPWGB WGYBP", 0.1)
    [track] = film.show(f"Y{newborn}PWB BWGYP GBPWY YPWGB WGYBP").values()
    assert (track.cell, track.origin, track.match) == ((0, 1), Origin.BORN, Match.FOUR)


@pytest.mark.parametrize(("meanwhile", "origin"), [("?", Origin.BORN), ("G", Origin.APPEARED)])
def test_a_birth_may_show_late_through_sparks_but_not_over_a_piece_at_rest(meanwhile, origin):
    film = Film(FOUR)
    film.swap(THE_FOUR)
    film.show("____B BWGYP GBPWY YPWGB WGYBP", 0.1)
    film.show(f"Y{meanwhile}PWB BWGYP GBPWY YPWGB WGYBP", 1.6)
    assert film.show("Y1PWB BWGYP GBPWY YPWGB WGYBP")[0, 1].origin is origin


@pytest.mark.parametrize("later", "12?")
def test_a_dealt_thing_is_followed_down_though_it_glows_or_is_unread(later):
    film = Film("RG1B BWRY GBPW YPWG")
    track = film.tracker.odd_tracks[0, 2]
    film.show("RG1B BW_Y GB_W YPWG", 0.1)
    assert film.show(f"RGYB BWBY GB{later}W YPWG") == {(2, 2): track}
    assert (track.origin, track.has_fallen, track.is_hidden) == (Origin.DEALT, True, later == "?")


def test_two_things_of_one_look_in_a_column_keep_their_order():
    film = Film("R1 B1 GY YP WG")
    upper, lower = film.tracker.odd_tracks.values()
    film.show("R1 B1 G_ YP WG", 0.1)
    assert film.show("RB B1 G1 YP WG") == {(1, 1): upper, (2, 1): lower}


def test_a_thing_that_is_swapped_aside_keeps_its_track():
    film = Film("RRgR BWPY GBPW YPWG")
    track = film.tracker.odd_tracks[0, 2]
    assert not film.swap(Swap(Cell(0, 2), Cell(0, 3)))
    assert film.show("YBWg BWPY GBPW YPWG") == {(0, 3): track}


def test_what_slides_down_over_pieces_at_rest_has_not_fallen():
    film = Film(FOUR)
    film.show("RRGRB B1RYP GBPWY YPWGB WGYBP")
    [track] = film.show("RRGRB BWRYP G1PWY YPWGB WGYBP", fallen=frozenset({Cell(2, 1)})).values()
    assert (track.origin, track.has_fallen) == (Origin.APPEARED, False)


def test_a_track_under_a_fall_is_at_rest_and_one_over_it_is_not():
    film = Film("R1 BW GY YP W2")
    assert set(film.show("R1 BW G_ YP W2", 0.1)) == {(4, 1)}


def test_a_thing_that_takes_an_old_marked_pieces_place_has_none_of_its_past():
    film, marked = Film(FOUR), "YrPWB BWGYP GBPWY YPWGB WGYBP"
    film.swap(THE_FOUR)
    film.show("____B BWGYP GBPWY YPWGB WGYBP", 0.1)
    assert film.show(marked)[0, 1].match is Match.FOUR
    for _ in range(3):
        film.tracker.note_order()
    film.show(marked.replace("r", "_"), 0.1)
    assert film.show(marked.replace("r", "1"))[0, 1].moves == 0


def test_a_blast_is_counted_only_where_it_was_seen():
    film, swap = Film("1RGB BWRY GBPW YPWG"), Swap(Cell(0, 0), Cell(1, 0))
    film.tracker.note_order()
    film.tracker.note_taken(
        Board(["*RGB", "BWRY", "GBPW", "YPWG"], {Cell(0, 0): Special.SWAP}), swap, PLAIN_RULES
    )
    film.show("BRGB ____ GBPW YPWG", 0.1)
    assert set(film.tracker.clears) == {(1, 0), (1, 1), (1, 2), (1, 3)} | {(0, 0)}
