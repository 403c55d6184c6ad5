"""What the manual of a release showed is still there, and is called in the same way.

surface.json holds the commands and flags, the listed names with their parameters, and the members shown.
"""

import argparse
import dataclasses
import importlib
import inspect
import json
import re
from enum import Enum
from pathlib import Path
from unittest import mock

import pytest

from swappilot.cli import main

ROOT = Path(__file__).parents[1]
RELEASED = json.loads((ROOT / "fixtures/formats/surface.json").read_text(encoding="utf-8"))
MODULES = (
    "solver",
    "vision",
    "capture",
    "actuator",
    "swappilot.cli",
    "swappilot.practice",
    "swappilot.record",
)


def default_of(parameter):
    """A named tuple is left out, as it may gain fields."""
    return "" if hasattr(parameter.default, "_fields") else repr(parameter.default)


def parameters(function):
    """Such as "image", "size=None", "*thorough=False" for one that only takes a keyword, and "**more"."""
    return [
        {each.KEYWORD_ONLY: "*", each.VAR_KEYWORD: "**", each.VAR_POSITIONAL: "**"}.get(each.kind, "")
        + each.name
        + ("" if each.default is each.empty else f"={default_of(each)}")
        for each in inspect.signature(function).parameters.values()
    ]


def is_ours(thing):
    return getattr(thing, "__module__", "").startswith((*MODULES, "swappilot"))


def described(name, thing):
    """Each name with its parameters if it is called, or with its value if it is a plain constant."""
    if isinstance(thing, Enum):
        yield name, thing.value
    elif inspect.isfunction(inspect.unwrap(thing)) or inspect.ismethod(thing):
        yield name, parameters(thing)
    elif not (inspect.isclass(thing) and is_ours(thing)):
        yield name, thing if isinstance(thing, str | int) else None
    else:
        is_built = not issubclass(thing, Enum | Exception) and not getattr(thing, "_is_protocol", False)
        yield name, parameters(thing) if is_built else None
        yield from ((f"{name} is a {base.__name__}", None) for base in thing.__mro__[1:] if not is_ours(base))
        fields = (
            {each.name for each in dataclasses.fields(thing)} if dataclasses.is_dataclass(thing) else set()
        )
        yield from ((f"{name}.{field}", None) for field in fields)
        members = {member for base in thing.__mro__ if is_ours(base) for member in vars(base)} - fields
        for member in sorted(members | set(getattr(thing, "__members__", ()))):
            if not member.startswith("_") or member in ("__enter__", "__exit__", "__getitem__"):
                yield from described(f"{name}.{member}", getattr(thing, member))


def parser_of(*words):
    class ParsingError(Exception):
        pass

    def stop(parser, *_):
        raise ParsingError(parser)

    with (
        mock.patch.object(argparse.ArgumentParser, "parse_args", stop),
        pytest.raises(ParsingError) as stopped,
    ):
        main(words)
    return stopped.value.args[0]


def flags(name, parser):
    for action in parser._actions:
        if isinstance(action.choices, dict):
            for command, own in action.choices.items():
                yield from flags(f"{name} {command}", own)
        for flag in action.option_strings or [action.metavar]:
            yield f"{name} {flag}", "switch" if action.nargs == 0 else f"{action.nargs or 1} value"
            yield from ((f"{name} {flag} {choice}", None) for choice in action.choices or ())


def surface():
    found = dict(flags("swappilot", parser_of())) | dict(flags("swappilot practice", parser_of("practice")))
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            found |= dict(described(f"{module.__name__}.{name}", getattr(module, name)))
    return found


def still_serves(released, now):
    """Parameters may be added, with defaults, after those that were released."""
    if not (isinstance(released, list) and isinstance(now, list)):
        return released == now
    in_order = [each for each in released if not each.startswith("*")]
    added = set(now) - set(released)
    return (
        now[: len(in_order)] == in_order and set(released) <= set(now) and all("=" in each for each in added)
    )


def test_everything_that_was_released_is_still_there():
    now = surface()
    assert [name for name in RELEASED if name not in now or not still_serves(RELEASED[name], now[name])] == []


@pytest.mark.parametrize(
    ("now", "serves"),
    [
        (["a", "b=1", "c=2"], True),
        (["a", "b=1", "c"], False),
        (["a", "c=2", "b=1"], False),
        (["a", "b=2"], False),
        (["a", "*b=1"], False),
    ],
)
def test_a_changed_call_is_told_from_an_extended_one(now, serves):
    assert still_serves(["a", "b=1"], now) is serves


@pytest.mark.parametrize("module", MODULES)
def test_the_manual_lists_the_same_names(module):
    manual = (ROOT / "docs/commands.md").read_text(encoding="utf-8")
    listed = re.search(rf"^\| `{re.escape(module)}` \|(.*)", manual, re.MULTILINE)[1]
    assert sorted(re.findall(r"`(\w+)`", listed)) == sorted(importlib.import_module(module).__all__)


def test_the_manual_names_every_flag():
    manual = "".join(
        (ROOT / "docs" / page).read_text(encoding="utf-8") for page in ("commands.md", "practice.md")
    )
    assert {
        word for name in surface() for word in name.split() if word.startswith("--") and word not in manual
    } == set()
