"""The windows, a thin front. Import one only where it is to be opened: it needs tkinter."""
