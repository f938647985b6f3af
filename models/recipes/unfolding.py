"""Turn an exported detector back into one that can be trained, so that no checkpoint need be kept."""

from pathlib import Path

import onnx
import torch
from torch import Tensor, nn
from ultralytics.nn.modules import Conv

# Of a filter's weights after training. Batch norm hides their size, but it sets how far a step of Adam turns them.
_USUAL_RMS = 0.06


def unfold(exported: Path, model: nn.Module, pictures: Tensor) -> None:
    """Make `model` answer as the export does, which has each batch norm folded into its convolution.

    The norms get the statistics of `pictures`, so that it still answers so once training uses a batch's own.
    """
    stored = {
        each.name: torch.tensor(onnx.numpy_helper.to_array(each)) for each in onnx.load(exported).graph.initializer
    }
    model.load_state_dict(stored, strict=False)
    hooks = [
        _unfold_when_run(layer, stored[f"{name}.conv.bias"])
        for name, layer in model.named_modules()
        if isinstance(layer, Conv)
    ]
    with torch.no_grad():
        model.eval()(pictures)
    for hook in hooks:
        hook.remove()


def _unfold_when_run(layer: Conv, bias: Tensor) -> torch.utils.hooks.RemovableHandle:
    """A layer's statistics are known only once those before it are right."""

    def split(_: nn.Module, inputs: tuple[Tensor]) -> None:
        weights, norm = layer.conv.weight, layer.bn
        scale = weights.square().mean((1, 2, 3)).sqrt().clamp(1e-8) / _USUAL_RMS
        weights /= scale[:, None, None, None]
        variance, mean = torch.var_mean(layer.conv(*inputs), (0, 2, 3))
        norm.running_mean, norm.running_var = mean, variance
        norm.weight.copy_(scale * (variance + norm.eps).sqrt())
        norm.bias.copy_(bias + scale * mean)

    return layer.register_forward_pre_hook(split)
