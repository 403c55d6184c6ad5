"""Text for people, in their language."""

from swappilot.words.commands import LAUNCHER_VARIABLE, as_typed, typed_path
from swappilot.words.language import Phrase, kind_name, speaks_chinese, tr
from swappilot.words.titles import printable, short

__all__ = [
    "LAUNCHER_VARIABLE",
    "Phrase",
    "as_typed",
    "kind_name",
    "printable",
    "short",
    "speaks_chinese",
    "tr",
    "typed_path",
]
