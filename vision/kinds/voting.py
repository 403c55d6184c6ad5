"""The model judges each cell by its surroundings. Here twins, however far apart, come to one verdict."""

from dataclasses import replace

import cv2
import numpy as np

from vision.images import Image
from vision.kinds.ground import SAME_GROUND, grounds_of
from vision.kinds.kinship import SAME_INSIDE, Kinship, linked
from vision.kinds.layers import Content, Guess, guess_layers
from vision.kinds.shapes import relief
from vision.patches import (
    AREA,
    WINDOW,
    Flags,
    Floats,
    Indices,
    floats,
    in_threes,
    lengths,
    opponent,
    squared_distances,
)

TWIN = 16
"""Over the whole cell. Parts two of one picture from two pictures."""
_FAMILY = 5  # The fewest pieces that say what a game's ground is.
_VOIDS = [Content.NO_CELL, Content.COVERED]
_NEIGHBOURS = np.array([[0, 1, 0], [1, 0, 1], [0, 1, 0]], np.float32)


def layers_of(picture: Image | Floats, rows: int, cols: int) -> Guess:
    """From a picture that is exactly those cells."""
    return voted(guess_layers(picture, rows, cols))


def distances_apart(patches: Floats) -> Floats:
    points = (opponent(patches) * np.sqrt(WINDOW)).reshape(-1, 3 * AREA)
    return floats(np.sqrt(squared_distances(points, points)))


def voted(guess: Guess) -> Guess:
    shape, apart = guess.target_chances.shape, distances_apart(guess.flat_patches)
    alike = np.exp(-((apart / TWIN) ** 4))
    chances = alike @ guess.chances.reshape(len(alike), -1) / alike.sum(axis=1, keepdims=True)
    guess = replace(guess, chances=floats(chances).reshape(*shape, -1))
    chances, twins = guess.chances.reshape(len(alike), -1), (apart < TWIN).reshape(-1, *shape)
    # No board rests with three of a kind in a line.
    in_lines = _share_in_lines(twins)
    _rule_out_pieces(chances, in_lines > 0.5)
    _demote_outsiders(guess)
    is_piece = chances.argmax(axis=1) == Content.PIECE
    # Locked pieces are dealt as free ones are.
    is_unsure = (chances[:, Content.NO_CELL] < 0.7) & (chances[:, Content.LOCKED] < 0.7)
    chances[_are_dealt(twins, in_lines, is_piece) & ~is_piece & is_unsure, Content.PIECE] += 1
    chances /= chances.sum(axis=1, keepdims=True)
    _settle_voids(guess)
    _bare_grounds(guess)
    return replace(guess, target_chances=_target_chances(guess))


def _rule_out_pieces(chances: Floats, cells: Flags | Indices) -> None:
    chances[cells, Content.BLOCKER] += chances[cells, Content.LOCKED]
    chances[cells, Content.PIECE] = chances[cells, Content.LOCKED] = 0


def _demote_outsiders(guess: Guess) -> None:
    """A game's kinds share their grounds. What brings a ground of its own is locked, or a blocker."""
    if (guess.contents == Content.PIECE).sum() < _FAMILY or not (
        kin := Kinship(guess.flat_patches, guess)
    ).shows_ground:
        return
    chances, at = guess.chances.reshape(-1, len(Content)), np.flatnonzero(kin.free)
    is_alike = kin.insides_apart < SAME_INSIDE
    masks = np.zeros((len(at), len(chances)), bool)
    masks[:, at] = kin.insides_apart < SAME_INSIDE / 2
    in_lines = _share_in_lines(masks.reshape(-1, *guess.contents.shape)) > 0.7
    families = linked((is_alike | (kin.grounds_apart < SAME_GROUND)) & ~in_lines & ~in_lines[:, None])
    kinds = families @ (1 / np.maximum(is_alike.sum(axis=1), 1))
    sureness = families @ chances[at, Content.PIECE] / families.sum(axis=1)
    may_be_pieces = (families.sum(axis=1) >= _FAMILY) & (kinds > 1.7)
    _rule_out_pieces(chances, at[in_lines])
    if not may_be_pieces.any():
        return
    true = np.where(may_be_pieces, sureness + 0.01 * np.log(families.sum(axis=1)), 0).argmax()
    for index, family in enumerate(families):
        # One by itself may be a special.
        if index != true and (family.sum() > 1 or sureness[index] < 0.6):
            others = chances[at[family]]
            others[:, Content.LOCKED if kinds[index] > 1.7 else Content.BLOCKER] += others[:, Content.PIECE]
            others[:, Content.PIECE] = 0
            chances[at[family]] = others


def _bare_grounds(guess: Guess) -> None:
    """A bright tile passes for a blocker, until a piece is seen to lie on its like."""
    contents, chances = guess.contents.ravel(), guess.chances.reshape(-1, len(Content))
    blockers, pieces = (np.flatnonzero(contents == each) for each in (Content.BLOCKER, Content.PIECE))
    if len(blockers) and len(pieces):
        colours, showing = opponent(guess.flat_patches), (1 - guess.flat_coverage[pieces]) ** 4
        apart = lengths(colours[blockers, None] - colours[pieces])
        is_like = ((apart * showing).sum(axis=2) < TWIN * showing.sum(axis=1)) & (showing.mean(axis=1) > 0.25)
        is_flat = relief(colours[blockers]) < np.median(relief(colours[pieces]))
        bare = blockers[is_like.any(axis=1) & is_flat]
        chances[bare, Content.EMPTY] += chances[bare, Content.BLOCKER]
        chances[bare, Content.BLOCKER] = 0


def _settle_voids(guess: Guess) -> None:
    """Each stretch with no cell is all scenery or all dialog; the latter is likelier inside the board."""
    chances, is_void = guess.chances, np.isin(guess.contents, _VOIDS)
    count, regions = cv2.connectedComponents(is_void.astype(np.uint8), connectivity=4)
    rim = np.ones_like(is_void)
    rim[1:-1, 1:-1] = False
    for region in (regions == number for number in range(1, count)):
        scenery, dialog = chances[region][:, _VOIDS].sum(axis=0)
        is_enclosed = region.sum() >= 6 and not (region & rim).any()
        is_dialog = dialog > scenery * (0.15 if is_enclosed else 1.2)
        whole = chances[region][:, _VOIDS].sum(axis=1)
        chances[region, Content.NO_CELL], chances[region, Content.COVERED] = (
            whole * (not is_dialog),
            whole * is_dialog,
        )


def _share_in_lines(twins: Flags) -> Floats:
    """For each cell, the share of its twins that stand in lines of three."""
    in_line = in_threes(twins.astype(np.intp), twins)
    return floats(in_line.sum(axis=(1, 2)) / np.maximum(twins.sum(axis=(1, 2)), 1))


def _are_dealt(twins: Flags, in_lines: Floats, is_piece: Flags) -> Flags:
    """Which cells' twins lie among pieces as if by chance. A designer lays things in lumps or patterns."""
    counts = twins.sum(axis=(1, 2))
    mirrored = (twins & twins[:, :, ::-1]).sum(axis=(1, 2)) / counts
    is_spread = np.minimum(twins.any(axis=1).sum(axis=1), twins.any(axis=2).sum(axis=1)) > 1
    in_step = (
        (twins[:, 2:] & twins[:, :-2]).sum(axis=(1, 2))
        + (twins[:, :, 2:] & twins[:, :, :-2]).sum(axis=(1, 2))
    ) / counts
    is_scattered = (counts >= 3) & (in_lines == 0) & (np.maximum(mirrored, in_step) < 0.7) & is_spread
    like_pieces = floats(is_scattered | is_piece).reshape(twins.shape[1:])
    beside = floats(cv2.filter2D(like_pieces, -1, _NEIGHBOURS / 4))
    return np.asarray(is_scattered & ((twins * beside).sum(axis=(1, 2)) > 0.85 * counts))


def _target_chances(guess: Guess) -> Floats:
    """Cells on one ground agree."""
    contents = guess.contents.ravel()
    shows = np.isin(contents, (Content.PIECE, Content.EMPTY))
    coverage = guess.flat_coverage * (contents == Content.PIECE)[:, None]
    colours = opponent(grounds_of(guess.patches.reshape(-1, 3, AREA), coverage))[..., 0]
    alike = np.exp(-squared_distances(colours, colours) / (SAME_GROUND**2 / 2)) * shows
    chances = alike @ guess.target_chances.ravel() / (alike.sum(axis=1) + 1e-6)
    return floats(chances * shows).reshape(guess.target_chances.shape)
