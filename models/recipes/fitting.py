"""What the networks share: their layers, the training loop and the export."""

import time
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

RATE = 3e-3
_CHECKPOINT_STEPS = 250


def convolutions(channels: list[int], strides: list[int]) -> nn.Sequential:
    return nn.Sequential(
        *(
            nn.Sequential(nn.Conv2d(before, after, 3, stride, 1, bias=False), nn.BatchNorm2d(after), nn.ReLU(True))
            for (before, after), stride in zip(pairwise(channels), strides, strict=True)
        )
    )


def as_planes(pictures: Tensor) -> Tensor:
    """Bytes as OpenCV holds them, to channels first and 0..1. The exported models do this themselves."""
    return pictures.permute(0, 3, 1, 2).float() / 255


def relative(planes: Tensor) -> Tensor:
    """Each picture against its own mean colour and contrast, which cancels a lamp's tint and strength."""
    logs = torch.log(planes + 0.06)
    logs = logs - logs.mean((2, 3), keepdim=True)
    return logs / (logs.abs().mean((1, 2, 3), keepdim=True) * 1.5 + 0.04)


def local_contrast(planes: Tensor) -> Tensor:
    """Each pixel against its surround, squashed, so that a white card's edge on a white table shows like any other."""
    logs = torch.log(planes + 0.06)
    coarse = functional.avg_pool2d(functional.avg_pool2d(logs, 4), 3, 1, 1, count_include_pad=False)
    return 2 * functional.softsign(7 * (logs - functional.interpolate(coarse, scale_factor=4.0, mode="bilinear")))


def half_precision() -> torch.autocast:
    """Round a forward pass in training. It is twice as quick on a processor that has the instructions."""
    return torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported())


def fit(
    model: nn.Module,
    losses: Callable[[np.random.Generator, int], Tensor],
    *,
    steps: int,
    seed: int,
    checkpoint: Path,
    rate: float = RATE,
) -> None:
    """Minimise the sum of `losses`, which makes its own batch. Goes on from the checkpoint if there is one."""
    model.train().to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(model.parameters(), betas=(0.9, 0.98), weight_decay=0.04, fused=True)
    first, recent = 0, []
    if checkpoint.exists():
        saved = torch.load(checkpoint, weights_only=True)
        model.load_state_dict(saved["model"])
        optimiser.load_state_dict(saved["optimiser"])
        first = saved["step"]
    for step in range(first + 1, steps + 1):
        # Warm up, hold, then fall to nothing over the last 40%.
        optimiser.param_groups[0]["lr"] = rate * min(step / 100, 1, (1.005 - step / steps) / 0.4)
        parts = losses(np.random.default_rng([seed, step]), step)
        optimiser.zero_grad()
        parts.sum().backward()
        nn.utils.clip_grad_norm_(model.parameters(), 5)
        optimiser.step()
        recent.append(parts.detach().cpu().numpy())
        if step % _CHECKPOINT_STEPS == 0 or step == steps:
            spent = f"{time.process_time() / 60:.1f} min of CPU"
            print(f"{checkpoint.stem} step {step}/{steps}: losses {np.mean(recent, 0).round(3)}, {spent}", flush=True)
            torch.save({"model": model.state_dict(), "optimiser": optimiser.state_dict(), "step": step}, checkpoint)
            recent.clear()


def export(model: nn.Module, size_px: tuple[int, int], out: Path) -> None:
    width, height = size_px
    torch.onnx.export(
        model.cpu().eval(),
        (torch.zeros(1, height, width, 3, dtype=torch.uint8),),
        str(out),
        input_names=["pictures"],
        output_names=["answers"],
        dynamic_axes={"pictures": {0: "batch"}, "answers": {0: "batch"}},
        opset_version=17,
        dynamo=False,
    )
