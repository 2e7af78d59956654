"""Saving a network's training after each epoch, so that it can go on after an interruption."""

import json
from pathlib import Path
from typing import Any

from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import Tensor, nn
from torch.optim import Optimizer

from safecity.models.folders import File
from safecity.paths import atomic_write

Tensors = dict[str, Tensor]


def save_run(path: File, inputs: str, network: nn.Module, best: Tensors, optimiser: Optimizer, epochs: Any) -> None:
    """Save a run so that it can be resumed, unless its files are in memory and would end with it.

    `inputs` identifies all that the run depends on, and `epochs` is its own record of them, as JSON.
    """
    if not isinstance(path, Path):
        return
    groups = {"network": network.state_dict(), "best": best} | optimiser.state_dict()["state"]
    tensors = {f"{group}/{name}": values for group, named in groups.items() for name, values in named.items()}
    with atomic_write(path) as scratch:
        save_file(tensors, scratch, {"inputs": inputs, "epochs": json.dumps(epochs)})


def resume_run(path: File, inputs: str, network: nn.Module, optimiser: Optimizer) -> tuple[Tensors, Any] | None:
    """Restore the network and optimiser, and give `best` and `epochs`; or None, unless the inputs are the same."""
    if not isinstance(path, Path):
        return None
    groups: dict[str, Tensors] = {}
    try:
        with safe_open(path, "pt") as file:
            if (notes := file.metadata())["inputs"] != inputs:
                return None
            for key in file.keys():  # noqa: SIM118 (not a dict)
                group, name = key.split("/")
                groups.setdefault(group, {})[name] = file.get_tensor(key).clone()
    except (FileNotFoundError, SafetensorError):
        return None
    network.load_state_dict(groups.pop("network"))
    best = groups.pop("best")
    moments = {int(number): values for number, values in groups.items()}
    optimiser.load_state_dict(optimiser.state_dict() | {"state": moments})
    return best, json.loads(notes["epochs"])
