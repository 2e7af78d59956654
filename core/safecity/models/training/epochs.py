"""Training any network epoch by epoch: keeping its best weights, stopping early, and going on after an interruption."""

import hashlib
import json
import time
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from math import inf
from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits
from torch.optim import Optimizer

from safecity.paths import atomic_write

Tensors = dict[str, Tensor]


class Epoch(NamedTuple):
    """How one pass over the training stories ended."""

    dev_loss: float
    """The lower, the better."""
    seconds: float
    """Of processor time, summed over cores."""


def yes_no_loss(logits: Tensor, targets: Tensor) -> Tensor:
    """Sum the cross-entropy over the targets that are known. NaN is unknown."""
    known = ~targets.isnan()
    return binary_cross_entropy_with_logits(logits[known], targets[known], reduction="sum")


def best_epoch(epochs: list[Epoch]) -> int:
    """Give the number of the first epoch with the lowest loss, counted from 1."""
    return 1 + int(np.argmin([epoch.dev_loss for epoch in epochs])) if epochs else 0


def run_epochs(
    network: nn.Module,
    optimiser: Optimizer,
    run_epoch: Callable[[int], tuple[float, str]],
    most: int,
    saved: Path | None,
    inputs: object,
    note: Callable[[str], None],
    *,
    patience: float = inf,
    keeps_best: bool = True,
) -> list[Epoch]:
    """Train for the `most` epochs, or until `patience` after the best, and leave the best weights in the network.

    `run_epoch` takes an epoch's number, from which it must seed itself, and gives its dev loss and a few words on it.
    After each epoch the run is `saved`, and a later run with the same `inputs` goes on from there.
    """
    run = hashlib.sha256(repr(inputs).encode()).hexdigest()
    best, epochs = _resumed(saved, run, network, optimiser) if saved else ({}, [])
    if epochs:
        note(f"Resuming after epoch {len(epochs)}.")
    while len(epochs) < min(most, best_epoch(epochs) + patience):
        start = time.process_time()
        loss, words = run_epoch(len(epochs))
        epochs.append(Epoch(loss, time.process_time() - start))
        if best_epoch(epochs) == len(epochs) or not keeps_best:
            best = deepcopy(network.state_dict())
        if saved:
            groups = {"network": network.state_dict(), "best": best} | optimiser.state_dict()["state"]
            tensors = {f"{group}/{name}": values for group, named in groups.items() for name, values in named.items()}
            with atomic_write(saved) as scratch:
                save_file(tensors, scratch, {run: json.dumps(epochs)})
        note(f"Epoch {len(epochs)}: {words}")
    network.load_state_dict(best)
    return epochs


def _resumed(saved: Path, run: str, network: nn.Module, optimiser: Optimizer) -> tuple[Tensors, list[Epoch]]:
    """Restore the network and optimiser if this run was saved, and give its best weights and its epochs."""
    groups: dict[str, Tensors] = {}
    with suppress(FileNotFoundError, SafetensorError), safe_open(saved, "pt") as file:
        if epochs := file.metadata().get(run):
            for key in file.keys():  # noqa: SIM118 (not a dict)
                group, name = key.split("/")
                groups.setdefault(group, {})[name] = file.get_tensor(key).clone()
            network.load_state_dict(groups.pop("network"))
            moments = {int(number): values for number, values in groups.items() if number != "best"}
            optimiser.load_state_dict(optimiser.state_dict() | {"state": moments})
            return groups["best"], [Epoch(*epoch) for epoch in json.loads(epochs)]
    return {}, []
