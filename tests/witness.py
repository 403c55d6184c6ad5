"""A window in a process of its own, which obeys Tcl commands and reports what the mouse does to it."""

import json
import queue
import subprocess
import sys
import threading
from contextlib import contextmanager

from capture import Rect
from tests.waiting import wait_for

HOLD = "# Take no events until the next script."


class Witness:
    """`events` fills with ("press" or "release", button, x, y), in screen pixels."""

    def __init__(self, screen, title="Witness", geometry="300x200+100+100", colour="#2060c0", setup=""):
        self.events, self._answers = [], queue.Queue()
        self.process = screen.start(
            sys.executable, "-m", "tests.witness", stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        threading.Thread(target=self._listen, daemon=True).start()
        self.tcl(
            f"wm title . {{{title}}}; wm geometry . {geometry}; . configure -background {colour}; {setup}"
        )
        self.tcl("wm deiconify .; raise .")
        wait_for(lambda: self.tcl("winfo viewable .") == "1", f"{title} to open")

    def tcl(self, script):
        print(json.dumps(script), file=self.process.stdin, flush=True)
        return self._answers.get(timeout=30)

    @contextmanager
    def busy(self):
        """It takes no events until this ends.

        Under Wine, a window that reads a late X11 motion puts the pointer back there, for every program.
        """
        self.tcl(HOLD)
        yield
        self.tcl("")

    @property
    def rect(self):
        """Where the window itself believes its contents to be."""
        return Rect(*map(int, self.tcl("lmap q {rootx rooty width height} {winfo $q .}").split()))

    def buttons(self, count):
        """Wait for that many events, and give them without their places."""
        wait_for(lambda: len(self.events) >= count, f"{count} mouse events, having {self.events}")
        return [event[:2] for event in self.events]

    def _listen(self):
        for line in self.process.stdout:
            message = json.loads(line)
            if isinstance(message, str):
                self._answers.put(message)
            else:
                self.events.append(tuple(message))


def show():
    import tkinter

    root, scripts = tkinter.Tk(), queue.Queue()
    root.withdraw()

    def say(message):
        print(json.dumps(message), flush=True)

    def obey():
        script = None
        while script == HOLD or not scripts.empty():
            script = json.loads(scripts.get())
            say(root.tk.eval(script))
        root.after(5, obey)

    root.bind("<ButtonPress>", lambda event: say(["press", event.num, event.x_root, event.y_root]))
    root.bind("<ButtonRelease>", lambda event: say(["release", event.num, event.x_root, event.y_root]))
    threading.Thread(target=lambda: [scripts.put(line) for line in sys.stdin], daemon=True).start()
    obey()
    root.mainloop()


if __name__ == "__main__":
    show()
