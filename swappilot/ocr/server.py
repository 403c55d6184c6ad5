"""The process that reads: pictures in and texts out, pickled, until its input ends with the program."""

import os
import pickle
import sys
from contextlib import suppress

import cv2

from swappilot.ocr.lines import read_lines
from swappilot.ocr.networks import OPENCV, Networks


def serve(runtime: str) -> None:
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # The libraries may print.
    if sys.platform != "win32":
        os.nice(10)
    cv2.setNumThreads(1)
    try:
        networks = Networks(runtime)
    except ImportError:
        networks = Networks(OPENCV)
    with suppress(EOFError, BrokenPipeError), answers:
        while True:
            picture, is_one_line = pickle.load(sys.stdin.buffer)
            pickle.dump((read_lines(networks, picture, is_one_line), networks.runtime), answers)
            answers.flush()


if __name__ == "__main__":
    serve(sys.argv[1])
