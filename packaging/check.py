"""Fails unless a command that starts swappilot reads text, and plays the practice game on the screen.

python packaging/check.py COMMAND...
"""

import json
import shutil
import subprocess
import sys
import tempfile

LEAST_SWAPS = 3


def answer_to(*arguments):
    command = [shutil.which(sys.argv[1]) or sys.argv[1], *sys.argv[2:], *arguments, "--json"]
    with tempfile.TemporaryFile() as output:  # Wine's desktop would hold a pipe open.
        subprocess.run(command, stdout=output)
        output.seek(0)
        answer = json.load(output)
    print(answer)
    return answer


if not next(each["ok"] for each in answer_to("doctor")["checks"] if each["check"] == "counters"):
    sys.exit("It reads no text.")
demo = answer_to("demo", "--seconds", "10", "--seed", "1")
if demo["screen"] != "real" or demo["confirmed"] < LEAST_SWAPS:
    sys.exit("It did not play on the screen.")
