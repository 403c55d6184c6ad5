"""The network. It needs the extra `train`."""

from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple

import onnx
import torch
from torch import nn
from torch.nn import functional

from training.layers.canvas import CELLS
from vision.kinds.layers import OUTPUTS, VIEW_PX, Content

_BLOCK, _CELL, _KEY, _VALUE = 32, 128, 32, 48  # Channels.
_HALF_TWINS, _SHARPNESS = 0.6, 14  # Keys with this cosine are as likely twins as not.


class Outputs(NamedTuple):
    layers: Any
    """The logits of each Content, of a target and of a special."""
    coverage: Any
    things: Any
    settings: Any
    """The logits of being twins, for each two cells."""


def _step(inputs: int, outputs: int, size: int = 3, stride: int = 1, padding: int = 1) -> Any:
    convolution = nn.Conv2d(inputs, outputs, size, stride, padding, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU())


def _plain_step(inputs: int, outputs: int, size: int = 3, stride: int = 1) -> Any:
    """On so many blocks, normalising would take a fifth of the time to train."""
    convolution = nn.Conv2d(inputs, outputs, size, stride, 1)
    nn.init.kaiming_normal_(convolution.weight)
    return nn.Sequential(convolution, nn.ReLU(inplace=True))


class _Twins(nn.Module):
    """Which cells are alike in one respect. The rounds attend by it."""

    def __init__(self) -> None:
        super().__init__()
        self.keys = nn.Conv2d(_CELL, _KEY, 1)

    def forward(self, cells: Any) -> tuple[Any, Any]:
        """The logits for each two cells, and each cell's likeness to the next one down and across."""
        keys = self.keys(cells).float()
        keys = keys / (keys * keys).sum(1, keepdim=True).add(1e-4).sqrt()
        down = functional.pad((keys[:, :, 1:] * keys[:, :, :-1]).sum(1, keepdim=True), (0, 0, 0, 1))
        across = functional.pad((keys[..., 1:] * keys[..., :-1]).sum(1, keepdim=True), (0, 1))
        rows = keys.flatten(2)
        return (rows.transpose(1, 2) @ rows - _HALF_TWINS) * _SHARPNESS, torch.cat([down, across], 1).relu()


class _Round(nn.Module):
    """Each cell hears from its neighbours, from its twins of each sort, and from the whole board."""

    def __init__(self) -> None:
        super().__init__()
        self.near = _step(_CELL + 4, _VALUE * 2)
        self.values = nn.ModuleList(nn.Conv2d(_VALUE * 2, each, 1) for each in (_VALUE, _VALUE, _VALUE, 1))
        self.mix = nn.Sequential(_step(_CELL + _VALUE * 5 + 2, _CELL, 1, 1, 0), nn.Conv2d(_CELL, _CELL, 1))

    def forward(self, cells: Any, adjoining: Any, *twins: Any) -> Any:
        near = self.near(torch.cat([cells, adjoining.to(cells.dtype)], 1))
        *values, overall, gate = (each(near).flatten(2) for each in self.values)
        heard, gate = [], gate.sigmoid()
        for value, weights in zip(values, twins, strict=True):
            count = weights.sum(1, keepdim=True)
            heard += [value @ weights / count, count.log()]
        heard.append((overall * gate).sum(2, keepdim=True) / (gate.sum(2, keepdim=True) + 1) * gate)
        shaped = torch.cat(heard, 1).to(cells.dtype).unflatten(2, cells.shape[2:])
        return cells + self.mix(torch.cat([cells, near, shaped], 1))


class Network(nn.Module):
    """Pixels to blocks of 4x4, to cells, to cells among their twins; and back again for the coverage."""

    def __init__(self) -> None:
        super().__init__()
        self.blocks = nn.Sequential(_plain_step(3, 16, 4, 2), _plain_step(16, _BLOCK, 4, 2))
        self.detail = nn.Sequential(_plain_step(_BLOCK, _BLOCK), _plain_step(_BLOCK, _BLOCK))
        self.cells = _step(_BLOCK, _CELL * 3 // 2, 5, 5, 0)
        self.own = _step(_CELL * 3 // 2, _CELL, 1, 1, 0)
        self.things, self.settings = _Twins(), _Twins()
        self.rounds = nn.ModuleList([_Round(), _Round()])
        self.layers = nn.Conv2d(_CELL, len(Content) + 2, 1)
        self.to_blocks = nn.Conv2d(_CELL, 8 * 25, 1)
        self.outline = nn.Conv2d(_BLOCK, 8, 1)
        self.coverage = nn.Conv2d(8, 4, 3, 1, 1)

    def forward(self, view: Any) -> Outputs:
        blocks = self.blocks(view)
        blocks = blocks + self.detail(blocks)
        cells = self.own(self.cells(blocks))
        (things, by_thing), (settings, by_setting) = self.things(cells), self.settings(cells)
        adjoining, twins = torch.cat([by_thing, by_setting], 1), (things.sigmoid(), settings.sigmoid())
        for each in self.rounds:
            cells = each(cells, adjoining, *twins)
        outline = self.outline(blocks) + functional.pixel_shuffle(self.to_blocks(cells), 5)
        return Outputs(self.layers(cells), self.coverage(outline.relu()), things, settings)


def export(network: Network, path: Path) -> None:
    example = torch.zeros(1, 3, CELLS * VIEW_PX, CELLS * VIEW_PX)
    sides = {"view": {2: "height", 3: "width"}}
    names = {"input_names": ["view"], "output_names": list(OUTPUTS), "dynamic_axes": sides}
    torch.onnx.export(network.eval(), (example,), path, opset_version=17, dynamo=False, **names)


def imported(path: Path, views: Any) -> Network:
    """An exported one, to train further. Its normalising was folded away, and is measured anew on `views`."""
    graph, network = onnx.load(path).graph, Network()
    network.eval()
    stored = {each.name: torch.tensor(onnx.numpy_helper.to_array(each)) for each in graph.initializer}
    nodes = (node for node in graph.node if node.op_type == "Conv")
    biases = []

    def load(convolution: Any, _: Any) -> None:
        kernel, bias = (stored[name] for name in next(nodes).input[1:])
        convolution.weight.copy_(kernel)
        biases.append(bias if convolution.bias is None else convolution.bias.copy_(bias))

    def unfold(norm: Any, inputs: Any) -> None:
        variance, mean = torch.var_mean(inputs[0], (0, 2, 3))
        norm.weight.copy_((norm.running_var.copy_(variance) + norm.eps).sqrt())
        norm.bias.copy_(norm.running_mean.copy_(mean) + biases[-1])

    # The file has the convolutions in the order in which they run.
    with torch.no_grad(), ExitStack() as hooks:
        for module in network.modules():
            if hook := {nn.Conv2d: load, nn.BatchNorm2d: unfold}.get(type(module)):
                hooks.enter_context(module.register_forward_pre_hook(hook))
        network(views)
    network.train()
    return network
