"""From an array of pixels to a picture that Tk can show."""

import tkinter as tk

import cv2

import vision


def to_photo(widget: tk.Misc, image: vision.Image, width: int, height: int) -> tk.PhotoImage:
    """Tk shows it only for as long as the caller keeps it."""
    width, height = max(1, width), max(1, height)
    method = cv2.INTER_AREA if width < image.shape[1] else cv2.INTER_LINEAR
    rgb = cv2.cvtColor(cv2.resize(image, (width, height), interpolation=method), cv2.COLOR_BGR2RGB)
    return tk.PhotoImage(
        master=widget, data=b"P6 %d %d 255\n" % (width, height) + rgb.tobytes(), format="ppm"
    )
