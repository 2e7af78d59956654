"""The arithmetic that every network's training shares: its precision, and the loss on yes-or-no tags."""

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits


def fast_arithmetic(device: torch.device) -> torch.autocast:
    """Compute in bfloat16 where the hardware has it, which nearly halves the time. Emulated, it is far slower."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = torch.cpu.get_capabilities().get("avx512_bf16", False)
    return torch.autocast(device.type, torch.bfloat16, enabled=native)


def yes_no_loss(logits: Tensor, targets: Tensor) -> Tensor:
    """Sum the cross-entropy over the targets that are known. NaN is unknown."""
    known = ~targets.isnan()
    return binary_cross_entropy_with_logits(logits[known], targets[known], reduction="sum")
