"""The network, and its training. It needs the extra `train`."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from training.layers.levels import CELLS, UNLABELLED, Level
from vision.kinds.layers import VIEW_PX, Content

_BATCH = 8
_STEP_SIZE = 4e-3


def _step(
    inputs: int, outputs: int, size: int = 3, stride: int = 1, padding: int = 1, spread: int = 1
) -> Any:
    convolution = nn.Conv2d(inputs, outputs, size, stride, padding, spread, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU())


class Network(nn.Module):
    """Pixels to blocks of 4x4, to cells, to cells among all others; and back again for the coverage."""

    def __init__(self) -> None:
        super().__init__()
        self.blocks = nn.Sequential(_step(3, 16, 4, 2), _step(16, 32, 4, 2), _step(32, 32), _step(32, 32))
        self.cells = _step(32, 96, 5, 5, 0)
        self.near, self.far, self.last = _step(96, 96), _step(96, 96, 3, 1, 2, 2), _step(96, 96)
        self.whole = nn.Conv2d(96, 96, 1)
        self.layers = nn.Conv2d(96, len(Content) + 1, 1)
        self.to_blocks = nn.ConvTranspose2d(96, 32, 5, 5)
        self.coverage = nn.Sequential(_step(32, 16, 1, 1, 0), nn.Conv2d(16, 4, 3, 1, 1))

    def forward(self, view: Any) -> tuple[Any, Any]:
        blocks = self.blocks(view)
        cells = self.cells(blocks)
        cells = cells + self.near(cells)
        cells = cells + self.far(cells * torch.sigmoid(self.whole(functional.adaptive_max_pool2d(cells, 1))))
        cells = cells + self.last(cells)
        return self.layers(cells), self.coverage(blocks + self.to_blocks(cells))


def _loss(network: Network, levels: list[Level], dice: np.random.Generator) -> Any:
    flip, channels = slice(None, None, dice.choice([1, -1])), dice.permutation(3)
    pictures, contents, targets, coverage = (
        torch.from_numpy(np.stack([each[:, flip] for each in part])) for part in zip(*levels, strict=True)
    )
    gains = torch.eye(3)[channels] * (0.8 + 0.3 * torch.rand(len(levels), 1, 1)) / 255
    view = torch.baddbmm(0.03 * torch.randn(len(levels), 1, 3) - 0.5, pictures.flatten(1, 2).float(), gains)
    layers, covered = network(view.clamp_(-0.5, 0.5).view(pictures.shape).permute(0, 3, 1, 2))
    covered, side = functional.pixel_shuffle(covered, 2)[:, 0], coverage.shape[-1] // CELLS
    holds_piece = (contents == Content.PIECE).repeat_interleave(side, 1).repeat_interleave(side, 2)

    def binary(guess: Any, truth: Any, counts: Any) -> Any:
        errors = functional.binary_cross_entropy_with_logits(guess, truth, reduction="none")
        return (errors * counts).sum() / (counts.sum() + 1)

    return (
        functional.cross_entropy(
            layers[:, :-1], contents.long(), ignore_index=UNLABELLED, label_smoothing=0.02
        )
        + 0.4 * binary(layers[:, -1], (targets == 1).float(), targets != UNLABELLED)
        + 3 * binary(covered, coverage / 255, holds_piece)
    )


def train(levels: list[Level], steps: Iterable[int], step_count: int, seed: int) -> Network:
    torch.manual_seed(seed)
    dice, network = np.random.default_rng(seed), Network()
    network.to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, _STEP_SIZE, total_steps=step_count, pct_start=0.1
    )
    for _ in steps:
        optimiser.zero_grad()
        _loss(network, [levels[index] for index in dice.integers(len(levels), size=_BATCH)], dice).backward()
        optimiser.step()
        schedule.step()
    return network


def export(network: Network, path: Path) -> None:
    sides = {2: "height", 3: "width"}
    example = torch.zeros(1, 3, CELLS * VIEW_PX, CELLS * VIEW_PX)
    names = {"input_names": ["view"], "output_names": ["layers", "coverage"], "dynamic_axes": {"view": sides}}
    torch.onnx.export(network.eval(), (example,), path, opset_version=13, dynamo=False, **names)
