"""What can go wrong with seeing the screen."""


class CaptureError(Exception):
    """The screen or its windows could not be read."""


class NoDisplayError(CaptureError):
    """There is no screen at all."""
