"""What a game's things look like: the palette, mean HSV, looks, and learning them."""

from vision.kinds.evidence import Expected
from vision.kinds.learning import learn_palette
from vision.kinds.looks import Look, PaletteError
from vision.kinds.matcher import Match, believed
from vision.kinds.palette import Kind, Palette, Role, matcher_for, with_kind
from vision.kinds.shapes import centred_things, look_of, relief, silhouettes, whole_tiles
from vision.kinds.tiantian import looks_like_tiantian, tiantian_palette
from vision.kinds.twins import Twins, features, find_twins

__all__ = [
    "Expected",
    "Kind",
    "Look",
    "Match",
    "Palette",
    "PaletteError",
    "Role",
    "Twins",
    "believed",
    "centred_things",
    "features",
    "find_twins",
    "learn_palette",
    "look_of",
    "looks_like_tiantian",
    "matcher_for",
    "relief",
    "silhouettes",
    "tiantian_palette",
    "whole_tiles",
    "with_kind",
]
