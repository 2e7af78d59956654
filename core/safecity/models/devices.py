"""Choosing where a torch network runs, and in what precision."""

import torch
from torch import nn

_ROOM = 6
"""Free memory needed, in times the network's own size: weights, gradients, an optimiser's state and a batch."""


def move_to_fastest(network: nn.Module) -> None:
    """Move a network to the GPU, unless there is none, or it is too old for this torch, or too full."""
    if not torch.cuda.is_available():
        return
    try:
        # Only running something shows whether torch has code for this GPU.
        torch.ones(1, device="cuda").add(1).item()
        if torch.cuda.mem_get_info()[0] > _ROOM * sum(values.nbytes for values in network.parameters()):
            network.cuda()
    except RuntimeError:
        network.cpu()


def fast_arithmetic(device: torch.device) -> torch.autocast:
    """Compute in bfloat16 where the hardware has it, which nearly halves the time. Emulated, it is far slower."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = torch.cpu.get_capabilities().get("avx512_bf16", False)
    return torch.autocast(device.type, torch.bfloat16, enabled=native)
