"""What every table of a profile shares."""

import unicodedata
from typing import Annotated

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict

_MOST_PX = 2**15


def _plain_words(value: object) -> object:
    if not isinstance(value, str):
        return value
    return " ".join(unicodedata.normalize("NFKC", value).lower().replace(",", " ").split())


def _with_area(box: tuple[int, int, int, int]) -> tuple[int, int, int, int]:
    if box[2] <= 0 or box[3] <= 0:
        raise ValueError("the width and the height must be above 0")
    if max(map(abs, box)) > _MOST_PX:
        raise ValueError("no screen is so large")
    return box


Box = Annotated[tuple[int, int, int, int], AfterValidator(_with_area)]
AS_TYPED = BeforeValidator(_plain_words)
"""For words from a list: in any case, width or spacing."""


class Table(BaseModel):
    """Each field's description becomes its comment in the file."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)
