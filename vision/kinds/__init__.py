"""What a game's things look like: the palette, mean HSV, looks, and learning them."""

from vision.kinds.casts import Cast, better_cast, under
from vision.kinds.clusters import SAME_INSIDE, insides_apart, pieces_apart
from vision.kinds.evidence import Expected
from vision.kinds.ground import SAME_GROUND, grounds_of, on_ground
from vision.kinds.hsv import in_cone
from vision.kinds.layers import SURELY_TWINS, VIEW_PX, Content, Guess, layers_of
from vision.kinds.layout import are_arranged
from vision.kinds.learning import learn_palette
from vision.kinds.light import Light
from vision.kinds.looks import Look, PaletteError
from vision.kinds.matcher import Match, believed
from vision.kinds.palette import Kind, Palette, Role, matcher_for, with_kind
from vision.kinds.shapes import centred_things, look_of, relief, silhouettes, whole_tiles
from vision.kinds.tiantian import looks_like_tiantian, tiantian_palette
from vision.kinds.twins import TWIN, Twins, distances_apart, features, find_twins

__all__ = [
    "SAME_GROUND",
    "SAME_INSIDE",
    "SURELY_TWINS",
    "TWIN",
    "VIEW_PX",
    "Cast",
    "Content",
    "Expected",
    "Guess",
    "Kind",
    "Light",
    "Look",
    "Match",
    "Palette",
    "PaletteError",
    "Role",
    "Twins",
    "are_arranged",
    "believed",
    "better_cast",
    "centred_things",
    "distances_apart",
    "features",
    "find_twins",
    "grounds_of",
    "in_cone",
    "insides_apart",
    "layers_of",
    "learn_palette",
    "look_of",
    "looks_like_tiantian",
    "matcher_for",
    "on_ground",
    "pieces_apart",
    "relief",
    "silhouettes",
    "tiantian_palette",
    "under",
    "whole_tiles",
    "with_kind",
]
