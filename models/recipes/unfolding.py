"""Turn an exported network back into one that can be trained, so that no checkpoint need be kept."""

from itertools import pairwise
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

# Of a filter's weights after training. Batch norm hides their size, but it sets how far a step of Adam turns them.
_USUAL_RMS = 0.06


def unfold(exported: Path, model: nn.Module, inputs: Tensor) -> None:
    """Make `model` answer as the export does, which has each batch norm folded into its convolution.

    The norms get the statistics of `inputs`, so that it still answers so once training uses a batch's own.
    """
    graph = onnx.load(exported).graph
    stored = {each.name: torch.tensor(onnx.numpy_helper.to_array(each)) for each in graph.initializer}
    # An export has its convolutions in the order in which they are run.
    folded = ([stored[name] for name in node.input[1:]] for node in graph.node if node.op_type == "Conv")
    norms = {layer: after for layer, after in pairwise(model.modules()) if isinstance(after, nn.BatchNorm2d)}

    def load(layer: nn.Conv2d, given: tuple[Tensor]) -> None:
        weights, *bias = next(folded)
        layer.weight.copy_(weights)
        if layer in norms:
            _split(layer, norms[layer], bias[0], given[0])
        elif layer.bias is not None:
            layer.bias.copy_(bias[0])

    hooks = [layer.register_forward_pre_hook(load) for layer in model.modules() if isinstance(layer, nn.Conv2d)]
    with torch.no_grad():
        model.eval()(inputs)
    for hook in hooks:
        hook.remove()


def _split(layer: nn.Conv2d, norm: nn.BatchNorm2d, bias: Tensor, given: Tensor) -> None:
    """A layer's statistics are known only once those before it are right."""
    scale = layer.weight.square().mean((1, 2, 3)).sqrt().clamp(1e-8) / _USUAL_RMS
    layer.weight.div_(scale[:, None, None, None])
    variance, mean = torch.var_mean(layer.forward(given), (0, 2, 3))
    norm.running_mean, norm.running_var = mean, variance
    norm.weight.copy_(scale * (variance + norm.eps).sqrt())
    norm.bias.copy_(bias + scale * mean)
