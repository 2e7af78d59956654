"""Training the encoder: seeded and resumable."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from random import Random

import numpy as np
import pandas as pd
import torch
from sklearn.metrics import average_precision_score

from safecity.models.base import Settings
from safecity.models.checkpoint import UNFINISHED, Checkpoint, weights_file
from safecity.models.details import Details
from safecity.models.devices import move_to_fastest
from safecity.models.encoder.model import Encoder
from safecity.models.encoder.network import Network
from safecity.models.encoder.storage import TOKENIZER
from safecity.models.encoder.training.calibration import as_stored, calibrate, tuned_settings
from safecity.models.encoder.training.distillation import completed, distilled
from safecity.models.encoder.training.examples import Example, report_examples, teaching_examples
from safecity.models.encoder.training.loss import batch_loss, class_weights
from safecity.models.encoder.training.new_labels import widen, with_targets
from safecity.models.encoder.training.pretrained import untrained_encoder
from safecity.models.encoder.training.recipe import Recipe
from safecity.models.encoder.training.teaching_texts import read_phrases, read_teaching
from safecity.models.encoder.training.variation import varied
from safecity.models.evaluation.metrics import tag_matrix
from safecity.models.evaluation.scorecard import score_circumstances
from safecity.models.folders import Files
from safecity.models.training.epochs import run_epochs
from safecity.progress import Progress, silent
from safecity.reports.table import digest


def train_encoder(
    train: pd.DataFrame,
    dev: pd.DataFrame,
    recipe: Recipe,
    *,
    start: Encoder | None = None,
    new_labels: Sequence[str] = (),
    teacher: Checkpoint | None = None,
    resume_in: Path | None = None,
    progress: Progress = silent,
    note: Callable[[str], None] = lambda message: None,
) -> tuple[Settings, Files]:
    """Learn from `train`, and choose and calibrate on `dev`.

    Training begins from the recipe's base model, or from `start`, which is left as it was.
    It gains the `new_labels`. A `teacher` is a trained encoder, whose answers on `train` soften its tags.
    """
    torch.manual_seed(recipe.seed)
    if start:
        encoder = Encoder(start.settings, "", start.cutter.tokenizer, deepcopy(start.network))
    else:
        encoder = untrained_encoder(recipe)
    move_to_fastest(network := encoder.network)
    examples = report_examples(train, encoder.labels)
    written = []
    if recipe.teaching:
        written = teaching_examples(read_teaching(recipe.stories), encoder.labels, examples, recipe.co_tagging)
    if teacher:
        note("Asking the teacher.")
        examples = distilled(examples, teacher, recipe.teacher_share)
    examples += written
    if start and recipe.keeps_untagged:
        examples = completed(examples, start)
    if new_labels:
        widen(encoder, new_labels, train)
        examples = with_targets(examples, new_labels, train)
    sources = start and start.digest, teacher and teacher.digest, digest(train), digest(dev)
    inputs = recipe, sources, [example.text for example in examples], read_phrases()
    # On a CPU the fused attention kernel trains at about half the speed in bfloat16.
    network.bert.set_attn_implementation("eager")

    def run_epoch(run: int, optimiser: torch.optim.Optimizer, epoch: int) -> tuple[float, str]:
        chance = Random(f"{recipe.seed + run} {epoch}")
        torch.manual_seed(chance.getrandbits(32))
        is_mixed = epoch < recipe.epochs - recipe.report_epochs
        read = varied(examples, recipe, chance) if is_mixed else [each for each in examples if not each.lesson]
        batches = _batches(read, encoder, recipe.batch_size, chance)
        weights = class_weights(read, recipe.rare_class_power)
        network.train()
        for step, batch in enumerate(batches):
            done = (epoch + (step + 0.5) / len(batches)) / recipe.epochs
            for group in optimiser.param_groups:
                group["lr"] = group["peak"] * min(done / 0.06, (1 - done) / 0.94)
            batch_loss(encoder, batch, weights, recipe).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.step()
            optimiser.zero_grad()
            progress((run + done) / recipe.runs)
        network.eval()
        score = dev_score(encoder, dev)
        return -score, f"dev score {score:.3f}"

    first = deepcopy(network.state_dict())
    ends = []
    for run in range(recipe.runs):
        note(f"Run {run + 1} of {recipe.runs}, of {recipe.epochs} epochs.")
        network.load_state_dict(first)
        optimiser = _optimiser(network, recipe)
        saved = resume_in and resume_in / f"{UNFINISHED}-{run}"
        own = partial(run_epoch, run, optimiser)
        run_epochs(network, optimiser, own, recipe.epochs, saved, inputs, note, keeps_best=recipe.keeps_best_epoch)
        ends.append(deepcopy(network.state_dict()))
    # Averaging the runs' weights works because they began as one (Wortsman et al., 2022).
    network.load_state_dict({name: torch.stack([end[name].cpu() for end in ends]).mean(0) for name in first})
    network.eval().cpu()

    calibrate(encoder, dev)
    settings = tuned_settings(as_stored(encoder), dev)
    details: Details = {**settings.details, "recipe": asdict(recipe), "teacher": teacher.digest if teacher else None}
    if start:
        details["forebears"] = [start.digest, *start.settings.details.get("forebears", [])]
    files = weights_file(network.stored_weights()) | {TOKENIZER: encoder.cutter.tokenizer.to_str().encode()}
    return replace(settings, details=details), files


def dev_score(encoder: Encoder, dev: pd.DataFrame) -> float:
    """Score an epoch: three parts the labels' mean average precision, and one the circumstances' macro-F1."""
    prediction = encoder.predict(list(dev["text"]))
    precisions = [
        average_precision_score(tags[~np.isnan(tags)], probabilities[~np.isnan(tags)])
        for tags, probabilities in zip(tag_matrix(dev, encoder.labels).T, prediction.probabilities.T, strict=True)
        if (tags == 1).any()
    ]
    circumstances = [scores["macro_f1"] for scores in score_circumstances(dev, prediction.circumstances).values()]
    labels = float(np.mean(precisions))
    return 0.75 * labels + 0.25 * float(np.mean(circumstances)) if circumstances else labels


def _optimiser(network: Network, recipe: Recipe) -> torch.optim.Optimizer:
    _set_dropout(network.requires_grad_(True), recipe.dropout)
    # Frozen, the vectors of words that the stories use stay comparable with those of words that they do not.
    network.bert.get_input_embeddings().requires_grad_(False)
    if recipe.frozen_layers:
        for part in (network.bert.embeddings, *network.bert.encoder.layer[: recipe.frozen_layers]):
            _set_dropout(part.requires_grad_(False), 0)
    heads = [values for name, values in network.named_parameters() if not name.startswith("bert.")]
    body = [values for values in network.bert.parameters() if values.requires_grad]
    groups = [{"params": body, "peak": recipe.learning_rate}, {"params": heads, "peak": recipe.head_learning_rate}]
    return torch.optim.AdamW(groups, fused=True)


def _set_dropout(part: torch.nn.Module, share: float) -> None:
    for module in part.modules():
        if isinstance(module, torch.nn.Dropout):
            module.p = share


def _batches(examples: list[Example], encoder: Encoder, size: int, chance: Random) -> list[list[Example]]:
    """Shuffled batches of like length, since padding would otherwise take most of the time."""
    lengths = [len(pieces) + chance.random() for pieces in encoder.piece_offsets([one.text for one in examples])]
    order = [examples[number] for number in np.argsort(lengths)]
    batches = [order[first : first + size] for first in range(0, len(order), size)]
    chance.shuffle(batches)
    return batches
