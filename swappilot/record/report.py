"""A record as one self-contained page."""

import base64
import html
import math
from collections import Counter
from dataclasses import dataclass, field
from importlib import resources
from pathlib import Path
from string import Template

from swappilot.files import write_atomically
from swappilot.player import Verdict
from swappilot.record import events
from swappilot.record.events import Event
from swappilot.record.results import Result, minutes_text, swaps_per_minute
from swappilot.words import tr

_BAR_S, _MOST_BARS = 5, 60
# Keeps the page under about 20 MB.
_MOST_PICTURED = 150
_BOARD_GONE_S = 0.75  # With no step for so long. A record that was cut short has no better word on it.
_CHART_WIDTH, _CHART_HEIGHT, _CHART_MARGIN = 860, 200, 44
_PLAY_WORDS = {
    "careful": "Careful",
    "fast": "Fast",
    "lookahead": "Look ahead (strongest)",
    "greedy": "Biggest clear now",
    "template": "First swap found",
}
_CAUSES = {
    Verdict.IGNORED: "The game did not react",
    Verdict.REJECTED: "The game swapped the pieces back",
    Verdict.UNCLEAR: "The result could not be seen",
}


@dataclass
class _Story:
    title: str = ""
    play: Event = field(default_factory=dict)
    size: tuple[int, int] = (1, 1)
    began_at: float | None = None
    seconds: float = 0.0
    played_s: float = 0.0
    rounds: list[Result] = field(default_factory=list)
    confirmed_s: list[float] = field(default_factory=list)
    failures: list[tuple[float, Event, Event]] = field(default_factory=list)  # When, the order, its result.


def write_report(folder: Path) -> Path:
    story = _read_story(folder)
    page = Template(resources.files(__package__).joinpath("report.html").read_text(encoding="utf-8"))
    confirmed, wasted = len(story.confirmed_s), len(story.failures)
    about = [
        story.title,
        *(tr(_PLAY_WORDS.get(str(story.play.get(key)), "")) for key in ("pace", "strategy")),
    ]
    failures = [_failure(folder, story, *failure) for failure in story.failures[:_MOST_PICTURED]]
    if wasted > _MOST_PICTURED:
        failures.append(_paragraph(tr("{} more are in the record's frames.").format(wasted - _MOST_PICTURED)))
    path = folder / events.REPORT_FILE
    text = page.substitute(
        about=html.escape(" · ".join(filter(None, about))),
        language=tr("en"),
        title=tr("swappilot report"),
        pace_name=tr("Swaps a minute"),
        confirmed_name=tr("confirmed"),
        wasted_name=tr("wasted"),
        played_name=tr("time played"),
        chart_name=tr("Pace over time"),
        failures_name=tr("Wasted swaps"),
        played=minutes_text(story.played_s),
        pace=f"{swaps_per_minute(confirmed, story.played_s):.0f}",
        confirmed=confirmed,
        wasted=wasted,
        chart=_chart(story),
        rounds=_rounds(story),
        failures="\n".join(failures) or _paragraph(tr("None: the game took every swap.")),
    )
    write_atomically(path, text)
    return path


def _paragraph(text: str) -> str:
    return f"<p>{html.escape(text)}</p>"


def _rounds(story: _Story) -> str:
    rows = [Result.headings(), *(each.cells for each in story.rounds)]
    lines = "</tr><tr>".join("".join(f"<td>{html.escape(cell)}</td>" for cell in row) for row in rows)
    return f"<h2>{tr('Each round')}</h2><table><tr>{lines}</tr></table>" if story.rounds else ""


def _read_story(folder: Path) -> _Story:
    story, orders = _Story(), {}
    for _, event in events.read_events(folder):
        if "begin" in event:
            story.title, story.play = str(event.get("title", "")), event["begin"]["play"]
            continue
        if "tally" in event:
            story.played_s = float(event["tally"]["played_s"])
            continue
        story.began_at = event["t"] if story.began_at is None else story.began_at
        step_s = event["t"] - story.began_at - story.seconds
        story.seconds = event["t"] - story.began_at
        story.played_s += step_s if step_s < _BOARD_GONE_S else 0
        if "reading" in event:
            story.size = len(event["reading"]["cells"]), len(event["reading"]["cells"][0])
        if "round" in event:
            story.rounds.append(Result.model_validate(event["round"]))
        if "order" in event:
            orders[event["t"]] = event
        elif "verdict" in event and (order := orders.pop(event.get("ordered_at"), None)):
            if event["verdict"] == Verdict.CONFIRMED:
                story.confirmed_s.append(order["t"] - story.began_at)
            else:
                story.failures.append((order["t"] - story.began_at, order, event))
    return story


def _chart(story: _Story) -> str:
    bar_s = _BAR_S * max(1, math.ceil(story.seconds / (_BAR_S * _MOST_BARS)))
    bars = max(1, math.ceil(story.seconds / bar_s))
    good = Counter(int(at_s // bar_s) for at_s in story.confirmed_s)
    bad = Counter(int(at_s // bar_s) for at_s, _, _ in story.failures)
    top = 20 * math.ceil(max(1, *(good[bar] + bad[bar] for bar in range(bars))) * 60 / bar_s / 20)
    width, floor = (_CHART_WIDTH - _CHART_MARGIN) / bars, _CHART_HEIGHT + 10
    parts = []
    for share in (0, 0.5, 1):
        y = floor - share * _CHART_HEIGHT
        parts.append(f'<line x1="{_CHART_MARGIN}" x2="{_CHART_WIDTH}" y1="{y}" y2="{y}"/>')
        parts.append(f'<text x="{_CHART_MARGIN - 8}" y="{y + 4}" text-anchor="end">{top * share:.0f}</text>')
    for bar in range(bars):
        x, y = _CHART_MARGIN + bar * width, float(floor)
        for name, count in (("confirmed", good[bar]), ("wasted", bad[bar])):
            height = count * 60 / bar_s / top * _CHART_HEIGHT
            y -= height
            parts.append(
                f'<rect class="{name}" x="{x + 1:.1f}" y="{y:.1f}" width="{width - 2:.1f}" '
                f'height="{height:.1f}"><title>{count} {tr(name)}</title></rect>'
            )
        if bar % math.ceil(bars / 12) == 0:
            parts.append(f'<text x="{x:.1f}" y="{floor + 18}">{minutes_text(bar * bar_s)}</text>')
    box = f"0 0 {_CHART_WIDTH} {floor + 26}"
    label = tr("Swaps a minute")
    return f'<svg class="chart" viewBox="{box}" role="img" aria-label="{label}">{"".join(parts)}</svg>'


def _failure(folder: Path, story: _Story, at_s: float, order: Event, result: Event) -> str:
    cells = [(int(row), int(col)) for row, col in order["order"]["cells"]]
    where = " → ".join(f"({row + 1},{col + 1})" for row, col in cells)
    how = html.escape(f"{tr(str(order['order']['style']))}, {1000 * order['order']['hold_s']:.0f} ms")
    pictures = "".join(
        _picture(folder, event, story.size, cells, label)
        for event, label in ((order, tr("before")), (result, tr("after")))
    )
    caption = f"<b>{tr(_CAUSES[Verdict(result['verdict'])])}</b><br>{at_s:.1f} s · {where} · {how}"
    return f'<figure><div class="pair">{pictures}</div><figcaption>{caption}</figcaption></figure>'


def _picture(
    folder: Path, event: Event, size: tuple[int, int], cells: list[tuple[int, int]], label: str
) -> str:
    path = events.frame_path(folder, int(event.get("frame", 0)))
    if not path.is_file():
        return ""
    rows, cols = size
    side = f"width:{1 / cols:.1%};height:{1 / rows:.1%}"
    marks = "".join(
        f'<i style="left:{col / cols:.1%};top:{row / rows:.1%};{side}"></i>' for row, col in cells
    )
    source = "data:image/jpeg;base64," + base64.b64encode(path.read_bytes()).decode()
    return f'<div><img alt="{label}" src="{source}">{marks}<span>{label}</span></div>'
