"""Trains the network on drawn levels. It needs the extra `train`."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch.nn import functional

from training.layers.brushes import Dice
from training.layers.canvas import CELLS
from training.layers.levels import UNLABELLED, Level
from training.layers.network import Network, imported
from vision.kinds.layers import Content

_BATCH = 16
_STEP_SIZE, _FURTHER_STEP_SIZE, _DECAY = 2.5e-3, 5e-4, 0.05
_TO_MEASURE = 200  # Levels.
# A lock that is missed costs a move, and a free piece that is left alone costs little.
_STAKES = torch.tensor([{Content.LOCKED: 4.0, Content.NO_CELL: 2.0}.get(each, 1.0) for each in Content])
_WARMING, _COOLING = 0.02, 0.6  # As shares of the steps.


def train(
    levels: Sequence[Level], steps: Iterable[int], step_count: int, seed: int, start: Path | None = None
) -> Network:
    torch.manual_seed(seed)
    dice, step_size = np.random.default_rng(seed), _FURTHER_STEP_SIZE if start else _STEP_SIZE
    some = torch.from_numpy(np.stack([each.picture for each in levels[:_TO_MEASURE]]))
    network = imported(start, _relit(some, dice)) if start else Network()
    network.to(memory_format=torch.channels_last)
    # Muon learns in about half of Adam's steps. It takes only matrices, so it is given views of the kernels.
    kernels = [each for each in network.parameters() if each.ndim == 4 and min(each.shape[:2]) > 16]
    matrices = [_as_matrix(each.data) for each in kernels]
    others = [each for each in network.parameters() if all(each is not kernel for kernel in kernels)]
    optimisers = (
        torch.optim.Muon(matrices, _STEP_SIZE, _DECAY, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(others, _STEP_SIZE, weight_decay=0, fused=True),
    )
    for step in steps:
        network.zero_grad()
        _loss(network, _batch(levels, dice), dice).backward()
        for matrix, kernel in zip(matrices, kernels, strict=True):
            matrix.grad = _as_matrix(kernel.grad)
        done = (step + 0.5) / step_count
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = step_size * min(done / _WARMING, 1, (1 - done) / _COOLING)
            optimiser.step()
    return network


def _as_matrix(kernel: Any) -> Any:
    return kernel.permute(0, 2, 3, 1).view(len(kernel), -1)


def _batch(levels: Sequence[Level], dice: Dice) -> list[Any]:
    """Each part of a Level, for a few of them, mirrored and cut to a smaller board at random."""
    chosen = [levels[index] for index in dice.integers(len(levels), size=_BATCH)]
    size = dice.choice([6, 8, CELLS, CELLS], 2)
    first, flip = dice.integers(CELLS - size + 1), int(dice.choice([1, -1]))

    def cut(part: np.ndarray) -> np.ndarray:
        (top, left), (bottom, right) = first * len(part) // CELLS, (first + size) * len(part) // CELLS
        return part[top:bottom, left:right]

    parts = [torch.from_numpy(np.stack([cut(each) for each in part])) for part in zip(*chosen, strict=True)]
    return [part.flip(2) for part in parts] if flip < 0 else parts


def _relit(pictures: Any, dice: Dice) -> Any:
    """In other colours; and some under a night light, or washed out as HDR is when it is captured."""
    count = len(pictures)
    orders = np.where(
        dice.random((count, 1)) < 0.4, dice.permuted(np.tile([0, 1, 2], (count, 1)), axis=1), [0, 1, 2]
    )
    warmth = dice.uniform(0, 1.3, (count, 1)).clip(max=1) * (dice.random((count, 1)) < 0.15)
    gains = dice.uniform(0.85, 1.15, (count, 1)) * (1 - warmth * [0.95, 0.48, 0])
    grey = dice.uniform(-0.25, 0.25, (count, 1, 1))
    mixes = (np.eye(3)[orders] * (1 - grey) + grey / 3) * gains[:, None] / 255
    lifts = dice.normal(0, 0.02, (count, 1, 3)) + dice.choice([0, 0.15], (count, 1, 1), p=[0.92, 0.08]) - 0.5
    view = torch.baddbmm(
        torch.tensor(lifts).float(), pictures.flatten(1, 2).float(), torch.tensor(mixes).float()
    )
    return view.clamp_(-0.5, 0.5).view(pictures.shape).permute(0, 3, 1, 2)


def _loss(network: Network, batch: list[Any], dice: Dice) -> Any:
    pictures, coverage, contents, targets, specials, things, settings = batch
    with torch.autocast("cpu", enabled=torch.cpu._is_avx512_bf16_supported()):
        guess = network(_relit(pictures, dice))
    layers, covered = guess.layers.float(), functional.pixel_shuffle(guess.coverage.float(), 2)[:, 0]
    side = coverage.shape[-1] // contents.shape[-1]
    holds_piece = (contents == Content.PIECE).repeat_interleave(side, 1).repeat_interleave(side, 2)
    return (
        1.5
        * functional.cross_entropy(
            layers[:, :-2], contents.long(), _STAKES, ignore_index=UNLABELLED, label_smoothing=0.01
        )
        + 1 * _binary(layers[:, -2], targets == 1, targets != UNLABELLED)
        + 0.7 * _binary(layers[:, -1], specials == 1, specials != UNLABELLED)
        + 2.5 * _binary(covered, coverage / 255, holds_piece)
        + 1.5 * _pairs(guess.things, things)
        + 0.7 * _pairs(guess.settings, settings)
    )


def _pairs(logits: Any, labels: Any) -> Any:
    labels = labels.flatten(1)
    is_labelled = labels != UNLABELLED
    return _binary(
        logits.float(), labels[:, None] == labels[..., None], is_labelled[:, None] & is_labelled[..., None]
    )


def _binary(logits: Any, truth: Any, counts: Any) -> Any:
    errors = functional.binary_cross_entropy_with_logits(logits, truth.float(), reduction="none")
    return (errors * counts).sum() / (counts.sum() + 1)
