"""The windows. Each module imports tkinter, so import one only where a window is to be opened."""
