"""What every table of a profile shares."""

import unicodedata

from pydantic import BaseModel, BeforeValidator, ConfigDict


def _plain_words(value: object) -> object:
    if not isinstance(value, str):
        return value
    return " ".join(unicodedata.normalize("NFKC", value).lower().replace(",", " ").split())


AS_TYPED = BeforeValidator(_plain_words)
"""For words from a list: in any case, width or spacing."""


class Table(BaseModel):
    """Each field's description becomes its comment in the file."""

    model_config = ConfigDict(frozen=True, extra="forbid")
