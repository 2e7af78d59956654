"""Training the encoder: seeded and resumable."""

import hashlib
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import asdict, replace
from random import Random

import numpy as np
import pandas as pd
import torch
from sklearn.metrics import average_precision_score

from safecity.models.checkpoint import Checkpoint
from safecity.models.details import Details
from safecity.models.devices import move_to_fastest
from safecity.models.encoder.model import Encoder
from safecity.models.encoder.network import Network
from safecity.models.encoder.training.calibration import calibrate, tuned_settings
from safecity.models.encoder.training.distillation import completed, distilled
from safecity.models.encoder.training.examples import Example, report_examples, teaching_examples
from safecity.models.encoder.training.loss import batch_loss, class_weights
from safecity.models.encoder.training.new_labels import widened, with_targets
from safecity.models.encoder.training.pretrained import untrained_encoder
from safecity.models.encoder.training.recipe import Recipe
from safecity.models.encoder.training.teaching_texts import read_phrases, read_teaching
from safecity.models.encoder.training.trainable import TorchEncoder, as_stored, store
from safecity.models.encoder.training.variation import varied
from safecity.models.evaluation.metrics import tag_matrix
from safecity.models.evaluation.scorecard import score_circumstances
from safecity.models.folders import File, Folder
from safecity.models.training.new_model import UNFINISHED
from safecity.models.training.resuming import Tensors, resume_run, save_run
from safecity.progress import Progress, silent
from safecity.reports.table import digest


def train_encoder(
    train: pd.DataFrame,
    dev: pd.DataFrame,
    folder: Folder,
    recipe: Recipe,
    *,
    start: Encoder | None = None,
    new_labels: Sequence[str] = (),
    teacher: Checkpoint | None = None,
    trained_on: str = "corpus",
    progress: Progress = silent,
    note: Callable[[str], None] = lambda message: None,
) -> None:
    """Learn from `train`, choose and calibrate on `dev`, and write a checkpoint to `folder`.

    Training begins from the recipe's base model, or from `start`, which is left as it was.
    It gains the `new_labels`. A `teacher` is a trained encoder, whose answers on `train` soften its tags.
    """
    torch.manual_seed(recipe.seed)
    encoder = untrained_encoder(recipe) if start is None else _copy(start)
    move_to_fastest(encoder.network)
    examples = report_examples(train, encoder.labels)
    written = []
    if recipe.teaching:
        written = teaching_examples(read_teaching(recipe.stories), encoder.labels, examples, recipe.co_tagging)
    if teacher is not None:
        note("Asking the teacher.")
        examples = distilled(examples, teacher, recipe.teacher_share)
    examples += written
    if start is not None and recipe.keeps_untagged:
        examples = completed(examples, start)
    if new_labels:
        encoder, examples = widened(encoder, new_labels, train), with_targets(examples, new_labels, train)
    folder.mkdir(parents=True, exist_ok=True)
    sources = (start and start.digest, teacher and teacher.digest, digest(train), digest(dev))
    inputs = repr((sources, [example.text for example in examples], read_phrases()))
    first, ends = deepcopy(encoder.network.state_dict()), []
    for run in range(recipe.runs):
        if recipe.runs > 1:
            note(f"Run {run + 1} of {recipe.runs}.")
        encoder.network.load_state_dict(first)
        own, saved = replace(recipe, seed=recipe.seed + run, runs=1), folder / f"{UNFINISHED}-{run}"
        ends.append(_fit(encoder, examples, dev, own, saved, inputs, _part(progress, run, recipe.runs), note))
    encoder.network.load_state_dict(averaged(ends))
    encoder.network.eval().cpu()

    calibrate(encoder, dev)
    settings = tuned_settings(as_stored(encoder), dev)
    details: Details = {**settings.details, "recipe": asdict(recipe), "teacher": teacher.digest if teacher else None}
    if start is not None:
        details["forebears"] = [start.digest, *start.settings.details.get("forebears", [])]
    title = settings.title if trained_on == "corpus" else f"Encoder trained on {trained_on}"
    encoder.settings = replace(settings, title=title, trained_on=trained_on, details=details)
    store(encoder, folder)
    for run in range(recipe.runs):
        (folder / f"{UNFINISHED}-{run}").unlink(missing_ok=True)


def averaged(states: Sequence[Tensors]) -> Tensors:
    """Average some networks' weights, which works because they began as one (Wortsman et al., 2022)."""
    return {name: torch.stack([state[name].cpu() for state in states]).mean(0) for name in states[0]}


def dev_score(encoder: Encoder, dev: pd.DataFrame) -> float:
    """Score an epoch: three parts the forms' mean average precision, and one the circumstances' macro-F1."""
    prediction = encoder.predict(list(dev["text"]))
    precisions = [
        average_precision_score(tags[~np.isnan(tags)], probabilities[~np.isnan(tags)])
        for tags, probabilities in zip(tag_matrix(dev, encoder.labels).T, prediction.probabilities.T, strict=True)
        if (tags == 1).any()
    ]
    circumstances = [scores["macro_f1"] for scores in score_circumstances(dev, prediction.circumstances).values()]
    forms = float(np.mean(precisions))
    return 0.75 * forms + 0.25 * float(np.mean(circumstances)) if circumstances else forms


def _copy(encoder: Encoder) -> Encoder:
    return TorchEncoder(encoder.settings, "", deepcopy(encoder.network), encoder.cutter)


def _part(progress: Progress, number: int, parts: int) -> Progress:
    return lambda done: progress((number + done) / parts)


def _fit(
    encoder: Encoder,
    examples: list[Example],
    dev: pd.DataFrame,
    recipe: Recipe,
    saved: File,
    inputs: str,
    progress: Progress,
    note: Callable[[str], None],
) -> Tensors:
    """Run the training once, and give the weights to keep."""
    network, run = encoder.network, hashlib.sha256(repr((recipe, inputs)).encode()).hexdigest()
    # On a CPU the fused attention kernel trains at about half the speed in bfloat16.
    network.bert.set_attn_implementation("eager")
    optimiser = _optimiser(network, recipe)
    best, scores = resume_run(saved, run, network, optimiser) or ({}, [])
    if scores:
        note(f"Resuming after epoch {len(scores)}.")
    for epoch in range(len(scores), recipe.epochs):
        # Each epoch has its own seed, so that a resumed run ends with the same weights.
        chance = Random(f"{recipe.seed} {epoch}")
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
            progress(done)
        network.eval()
        score = dev_score(encoder, dev)
        note(f"Epoch {epoch + 1} of {recipe.epochs}: dev score {score:.3f}")
        if score > max(scores, default=-1) or not recipe.keeps_best_epoch:
            best = deepcopy(network.state_dict())
        scores.append(score)
        save_run(saved, run, network, best, optimiser, scores)
    return best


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
