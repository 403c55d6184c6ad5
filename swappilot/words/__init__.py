"""Text for people, in their language."""

from swappilot.words.language import kind_name, speaks_chinese, tr
from swappilot.words.titles import printable, short

__all__ = ["kind_name", "printable", "short", "speaks_chinese", "tr"]
