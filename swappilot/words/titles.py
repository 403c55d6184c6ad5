"""Other people's text, made fit to show."""


def printable(text: str) -> str:
    """A title is someone else's text, and must not steer the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)


def short(title: str, most: int) -> str:
    text = printable(title)
    return text if len(text) <= most else text[: most - 1] + "…"
