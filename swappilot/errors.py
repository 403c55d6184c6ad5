"""Errors whose message is for the user: it names the cause and the fix."""


class SwappilotError(Exception):
    """The job could not be done."""

    exit_status = 1


class BadInputError(SwappilotError):
    """A file, a profile or an argument is wrong."""

    exit_status = 2
