"""What can go wrong with the mouse and the keyboard."""


class InputError(Exception):
    """The mouse or the hotkeys cannot be used."""
