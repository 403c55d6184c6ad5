"""The windows and their words. Import a window's module only where it is to be opened: it needs tkinter."""
