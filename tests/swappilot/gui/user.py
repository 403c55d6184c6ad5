"""A user at a window in another process: real clicks and keys, aimed by what the probe sees."""

import json
import subprocess
import sys
from contextlib import suppress
from typing import NamedTuple

from tests.waiting import wait_for


class Thing(NamedTuple):
    kind: str
    text: str
    box: list
    enabled: bool
    clipped: bool

    def at(self, across=0.5, down=0.5):
        left, top, width, height = self.box
        return round(left + across * width), round(top + down * height)


class User:
    def __init__(self, screen, script, language="en", **env):
        """`script` opens the window, and leaves its outcome in `result`."""
        self.screen = screen
        start = "from tests.swappilot.gui import probe\nprobe.install()\n"
        end = "\nimport json\nprint(json.dumps({'result': result}), flush=True)"
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        env = screen.env | {"LANGUAGE": language} | env
        self.process = screen.start(sys.executable, "-c", start + script + end, env=env, **pipes)

    def things(self, kind=None):
        self.process.stdin.write("?")
        self.process.stdin.flush()
        things = [Thing(*thing) for thing in self._answer()["things"]]
        return [thing for thing in things if kind in (None, thing.kind)]

    def see(self, text, kind=None, seconds=30):
        """Wait for an enabled thing with the text to keep its place; an exact match goes first."""
        sightings = [None]

        def found():
            matches = [thing for thing in self.things(kind) if text in thing.text and thing.enabled]
            sightings.append(min(matches, key=lambda thing: len(thing.text), default=None))
            return sightings[-1] if sightings[-3:] == [sightings[-1]] * 3 else None

        try:
            return wait_for(found, f"{text!r} to show", seconds)
        except AssertionError as error:
            error.add_note(f"It shows {[thing.text for thing in self.things(kind) if len(thing.text) > 1]}")
            raise

    def click(self, text, kind=None):
        self.click_at(*self.see(text, kind).at())

    def click_at(self, x, y):
        # By way of a neighbouring pixel, as a hand arrives: a menu heeds only a pointer that has moved in it.
        self.screen.xdotool("mousemove", x - 1, y, "mousemove", x, y, "mousedown", 1)
        # A finger stays down until the window has seen it: a sooner release may close a menu again.
        for _ in range(3):
            self.things()
        self.screen.xdotool("mouseup", 1)

    def drag(self, start, end, release=True):
        self.screen.xdotool("mousemove", *start, "mousedown", 1, "mousemove", *end)
        if release:
            self.screen.xdotool("mouseup", 1)

    def press(self, *keys):
        self.screen.xdotool("key", *keys)

    def result(self):
        result = self._answer()["result"]
        assert self.process.wait(30) == 0
        return result

    def _answer(self):
        line = self.process.stdout.readline()
        if not line.startswith("{"):
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(1)  # for the rest of a traceback
            self.process.kill()
            raise AssertionError(f"the window's process said: {line}{self.process.stdout.read()}")
        return json.loads(line)
