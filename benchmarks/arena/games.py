"""The games, and how each is started."""

import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from string import Template
from typing import Any

from benchmarks.arena.tools import harness

_HERE = Path(__file__).parent


@dataclass(frozen=True)
class Source:
    """A browser game that ../shared does not know. Its referee is referees/NAME.js."""

    repo: str
    commit: str
    window_size: str
    tree: str = ""
    page: str = "index.html"
    left_out: tuple[str, ...] = ()
    edits: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """By file, a text and what takes its place. None changes a rule of the game."""
    referee: str = ""
    """Where it is not NAME.js."""


@dataclass(frozen=True)
class Game:
    name: str
    title: str
    has_levels: bool
    source: Source | None = None
    takes_drags: bool = True

    @property
    def is_set_aside(self) -> bool:
        return self.name in _SET_ASIDE

    @property
    def truth(self) -> Path:
        """The script that gives its true board. Not every game has one."""
        return _HERE / "truths" / f"{(self.source and self.source.referee) or self.name}.js"

    @property
    def kind(self) -> Any:
        """Its class, as ../shared has them."""
        if self.source:
            return self._hosted(self.source)
        return (harness().GAMES | harness("web_games").GAMES)[self.name]

    def start(self, desktop: Any, option: str = "", *, tells_truth: bool = False) -> Any:
        """Returns the running game, once its first board shows."""
        kind = self.kind
        if issubclass(kind, harness().WebGame):
            kind = type(self.name, (kind, _probed(self.truth.read_text("utf-8") if tells_truth else "")), {})
        return kind(desktop, *option.split(":") if option else ())

    def _hosted(self, source: Source) -> type:
        web = harness("web_games")

        def prepare(_: object, folder: Path) -> None:
            (folder / source.page).replace(folder / "index.html")
            for name, (old, new) in source.edits.items():
                web.replace_in(folder / name, old, new)

        script = (_HERE / "referees" / f"{source.referee or self.name}.js").read_text("utf-8")
        members = vars(source) | {"script": script, "prepare": prepare}
        return type(self.name, (web.LevelGame if self.has_levels else web.TimedGame,), members)


def _probed(truth: str) -> type:
    """Comes between a game's class and WebGame, to put probe.js round whatever referee it has."""
    web_game = harness().WebGame

    def serve(game: Any, desktop: Any, folder: Path, window_size: str, referee: str) -> None:
        probe = Template((_HERE / "probe.js").read_text("utf-8"))
        web_game.__init__(game, desktop, folder, window_size, probe.substitute(referee=referee, truth=truth))

    return type("Probed", (web_game,), {"__init__": serve})


# A third of all the games, each set aside before it was played. Look at nothing of theirs but verdicts.
# One that has to be looked into is open from then on, and a new one takes its place.
_SET_ASIDE = frozenset({"cupid", "gemcrush", "jelly", "jewelthief", "pets", "troika", "yueyue"})

_GAMES = (
    Game("gweled", "Gweled", has_levels=False),
    Game("kdiamond", "KDiamond", has_levels=False),
    Game("aixiaochu", "爱消除", has_levels=False),
    Game("anipang", "Cocos2d", has_levels=False),
    Game("bejeweled", "Bejeweled", has_levels=False),
    Game("match3gem", "Match3Gem", has_levels=False),
    Game("jag", "JAG", has_levels=True),
    Game("yangcun", "羊村", has_levels=True),
    Game("candyrain", "糖果粉碎", has_levels=True),
    Game("sea", "开心消消乐", has_levels=True),
    # Endless, 8x8 flat squares, seven kinds, no reshuffle. MIT.
    Game(
        "rembound",
        "Rembound",
        has_levels=False,
        source=Source(
            "rembound/Match-3-Game-HTML5",
            "be7df47403668623ed40073fa87d39d9b4c7da2d",
            "680,540",
            page="match3.html",
            # Its state is private to one function.
            edits={
                "match3-example.js": (
                    "function init() {",
                    "function init() { window.inside = it => eval(it);",
                )
            },
        ),
    ),
    # A clock that each level winds up, 8x8 jewels, seven kinds, a pulsing cursor. No licence.
    Game(
        "jewelthief",
        "Jewel Thief",
        has_levels=False,
        takes_drags=False,
        source=Source(
            "jesse-browne/seidelin-game",
            "b05deb85eef77eab0685d370d83b74bca20eb5b3",
            "500,560",
            edits={"scripts/loader.js": ("return !!ctx;", "return false;")},  # There is no GPU for WebGL.
        ),
    ),
    # 8x8, seven kinds, in Russian. Its round is made 60 s long, from 30. No licence.
    Game(
        "troika",
        "Match three",
        has_levels=False,
        takes_drags=False,
        source=Source(
            "Reb1azzze/match-three",
            "7c7508c8767ee290711717576cfa6a06fa50877d",
            "700,800",
            edits={"script.js": ("let timerInterval;", "let timerInterval; window.inside = it => eval(it);")},
        ),
    ),
    # Endless, 8x8 on p5.js, six kinds, a multiplier for cascades, and boosters below the board. No licence.
    Game(
        "rufalo",
        "Match Three",
        has_levels=False,
        source=Source("rufalo/bejeweled", "cad23e3ae4b6a5f2bd89371f32bf778d7ee9975b", "760,900", tree="docs"),
    ),
    # A score in 30 moves, 8x8 emoji discs that jump into place with no animation. No licence.
    Game(
        "gemcrush",
        "Gem Crush",
        has_levels=False,
        takes_drags=False,
        source=Source(
            "DJKDJKM/portfolioextra",
            "6470df49abab901fe318163e16cf360e171b2a1f",
            "760,900",
            page="match3.html",
        ),
    ),
    # Jelly to clear and kinds to collect in four minutes, emoji, and specials that are swapped. No licence.
    Game(
        "jelly",
        "Jelly Crusher",
        has_levels=True,
        source=Source(
            "Matt-gday/Match-3-Cursor",
            "6e721f2cd98d35320d2821527f00648520cb7ba0",
            "620,880",
            left_out=("*.mp3",),
            edits={"script.js": ("let board = [];", "let board = []; window.inside = it => eval(it);")},
        ),
    ),
    # A score to reach in three minutes, 8x8 minerals over a photograph, bombs, no reshuffle. No licence.
    # A fault of its own can leave a cell empty for good.
    Game(
        "ore",
        "Ore",
        has_levels=True,
        takes_drags=False,
        source=Source(
            "Nayael/Bejeweled", "73941dce073c842a0b063a865c375c75f315ddba", "1000,800", page="game.html"
        ),
    ),
    # A score in limited moves, 10x8 emoji on tiles, four to six kinds and a rare star. No licence.
    Game(
        "liquor",
        "开心消消乐",
        has_levels=True,
        source=Source(
            "LiquorXR/xiaoxiaole",
            "8c103a9823acbb9f452bc3474336b1def2d97eca",
            "620,880",
            left_out=("functions",),
        ),
    ),
    # Kinds to collect in limited moves, 8x8 emoji, stripes that follow their match, ice that falls, and
    # chocolate that spreads. It is in Spanish. Apache-2.0.
    Game(
        "emoji",
        "EmojiCrush",
        has_levels=True,
        source=Source(
            "danuaemx/emojicrush",
            "a335d42270d91d1982257384c107df08d3aac733",
            "620,880",
            tree="public",
            # Its state is private to its modules.
            edits={
                "js/game.js": (
                    "function levelUp() {",
                    "window.inside = it => eval(it); function levelUp() {",
                ),
                # With no GPU, its blurs leave it 20 frames a second.
                "index.html": (
                    "</head>",
                    "<style>.panel, #level-overlay {backdrop-filter: none}</style></head>",
                ),
            },
        ),
    ),
    # A score in limited moves, 9x9 animated GIFs, and an effect over the board every 15 s. No licence.
    Game(
        "pets",
        "宠物消消乐",
        has_levels=True,
        takes_drags=False,
        source=Source(
            "JeRryChoiByte/tongyi",
            "eefd7d56f1be8c3c9bd3de94b80eeca9f2cd20e6",
            "1150,800",
            tree="宠物消消乐",
            left_out=("*.wav",),
            edits={"game.js": ("new Match3Game();", "window.game = new Match3Game();")},
        ),
    ),
    # A score in limited moves, 6x6 to 8x8 glossy squares that jump into place with no animation. MIT.
    Game(
        "yueyue",
        "专属消消乐",
        has_levels=True,
        takes_drags=False,
        source=Source(
            "jooyouss/candy-crush", "50403c6a719fbc5c968540dbf9c1c8e15b4a5450", "760,860", left_out=("*.mp3",)
        ),
    ),
    # These two are commercial, on a later engine of Candy Rain's with other art: shaped boards, cages,
    # chocolate that spreads, things to bring down, bombs that count.
    Game(
        "cupid",
        "糖果丘比特",
        has_levels=True,
        source=Source(
            "jksdou/html-game",
            "e4e2583a1cbe06a6addc8ef0801c9b5d259e5039",
            "660,860",
            tree="games/ai",
            referee="softgames",
        ),
    ),
    Game(
        "shuiguo",
        "水果乐消消",
        has_levels=True,
        source=Source(
            "txtech/h5-game-xiaoxiaole",
            "f0c47db37565d957b8d579cfe93cca2c6afd9175",
            "660,860",
            # It reports to its author's server.
            edits={"assets/nada.hooks.js": ("var r = new XMLHttpRequest();", "return;")},
            referee="softgames",
        ),
    ),
)
GAMES = {game.name: game for game in _GAMES}


def parse_entry(text: str) -> tuple[Game, str]:
    """GAME or GAME:OPTION, where the option is a level or one that the game's class names."""
    name, _, option = text.partition(":")
    if name not in GAMES:
        sys.exit(f"There is no game called {name!r}. The games are: {', '.join(GAMES)}.")
    return GAMES[name], option
