"""Runs beside a window under test, and says what it shows and where. It never operates anything."""

import json
import os
import queue
import threading
import tkinter as tk
from tkinter import ttk


def install():
    """From now on, each line on standard input is answered with the visible things, as JSON."""
    asked, make, timers = queue.SimpleQueue(), tk.Tk.__init__, {}
    questions = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # on Windows, a read of it would stall Tk as it loads

    def listen():
        while os.read(questions, 1):
            asked.put(True)

    def answer_soon(root):
        timers[root] = root.after(20, answer, root)

    def answer(root):
        answer_soon(root)
        while not asked.empty():
            asked.get()
            root.update_idletasks()
            print(json.dumps({"things": list(_things(root))}), flush=True)

    def make_and_answer(root, *args, **options):
        make(root, *args, **options)
        answer_soon(root)
        root.bind(
            "<Destroy>", lambda event: event.widget is root and root.after_cancel(timers.pop(root)), "+"
        )

    tk.Tk.__init__ = make_and_answer
    threading.Thread(target=listen, daemon=True).start()


def _things(widget):
    if widget.winfo_viewable():
        yield from _parts(widget)
    for child in widget.winfo_children():
        yield from _things(child)


def _parts(widget):
    x, y = widget.winfo_rootx(), widget.winfo_rooty()
    width, height = widget.winfo_width(), widget.winfo_height()

    def thing(kind, text, box=(0, 0, width, height), enabled=True, clipped=False):
        return [kind, str(text), [x + box[0], y + box[1], box[2], box[3]], enabled, clipped]

    if isinstance(widget, tk.Menu):
        for index in range(widget.index("end") + 1):
            if widget.type(index) == "command":
                label = widget.entrycget(index, "label").strip()
                yield thing("entry", label, (0, widget.yposition(index), width, 16))
    elif isinstance(widget, tk.Tk | tk.Toplevel):
        yield thing("window", widget.title())
    elif isinstance(widget, ttk.Treeview):
        for item in widget.get_children():
            if box := widget.bbox(item):
                yield thing("row", " ".join(widget.item(item, "text").split()), box)
    elif isinstance(widget, tk.Canvas):
        for item in widget.find_all():
            left, top, right, bottom = widget.bbox(item) or (0, 0, 0, 0)
            text = widget.itemcget(item, "text") if widget.type(item) == "text" else ""
            for tag in widget.gettags(item):
                yield thing(tag, text, (left, top, right - left, bottom - top))
    elif isinstance(widget, ttk.Entry):
        yield thing(widget.winfo_class(), widget.get(), enabled=widget.instate(["!disabled"]))
    elif isinstance(widget, ttk.Widget) and "text" in widget.keys():  # noqa: SIM118 - a widget is no dict
        clipped = widget.winfo_reqwidth() > width or widget.winfo_reqheight() > height
        enabled = widget.instate(["!disabled"])
        yield thing(widget.winfo_class(), widget.cget("text"), enabled=enabled, clipped=clipped)
