"""Training one of the paper's networks until its dev loss stops falling."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np
import torch

from safecity.models.base import Examples
from safecity.models.checkpoint import UNFINISHED, VOCABULARY, weights_file
from safecity.models.details import Details
from safecity.models.devices import fast_arithmetic
from safecity.models.evaluation.metrics import point_scores
from safecity.models.folders import Files
from safecity.models.paper.cooccurrence import cooccurrence_vectors
from safecity.models.paper.design import GRADIENT_NORM, LEARNING_RATE, Design
from safecity.models.paper.model import read_stories
from safecity.models.paper.network import PaperNetwork
from safecity.models.paper.vocabulary import Story, Vocabulary, similar_lengths
from safecity.models.training.epochs import best_epoch, run_epochs, yes_no_loss
from safecity.progress import Progress
from safecity.words import word_keys

MAX_EPOCHS = 60
PATIENCE = 3
STEPS_AN_EPOCH = 50
"""A small set is passed over several times an epoch: the paper's learning rate needs hundreds of steps."""


def train_network(
    design: Design,
    train: Examples,
    dev: Examples,
    epochs: int | None,
    seed: int,
    resume_in: Path | None,
    progress: Progress,
    note: Callable[[str], None],
) -> tuple[Details, Files]:
    """Train a network. The same stories and seed give the same weights, however often it is resumed."""
    stories, dev_stories = ([word_keys(text) for text in part.texts] for part in (train, dev))
    truth, dev_truth = (torch.tensor(part.truth, dtype=torch.float32) for part in (train, dev))
    torch.manual_seed(seed)
    vocabulary = Vocabulary.from_stories(stories, design.min_stories)
    network = PaperNetwork(design, vocabulary, truth.shape[1])
    vectors = cooccurrence_vectors(stories, vocabulary, design.word_size)
    network.words.weight.data.copy_(torch.tensor(vectors * design.initial_spread * design.word_size**0.5))
    optimiser = torch.optim.Adam(network.parameters(), LEARNING_RATE, fused=True)

    def run_epoch(epoch: int) -> tuple[float, str]:
        progress(epoch / (epoch + PATIENCE))
        generator = np.random.default_rng([seed, epoch])
        torch.manual_seed(int(generator.integers(2**32)))
        network.train()
        for rows in _batches(stories, design.batch_size, generator):
            optimiser.zero_grad()
            tags = truth[rows].isfinite().sum().clamp(min=1)
            for part in similar_lengths(stories, rows):
                with fast_arithmetic(torch.device("cpu")):
                    logits = network(vocabulary.batch([stories[row] for row in part]))
                (yes_no_loss(logits.float(), truth[part]) / tags).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), GRADIENT_NORM)
            optimiser.step()
        logits, _ = read_stories(network.eval(), dev_stories)
        loss = float(yes_no_loss(logits, dev_truth) / dev_truth.isfinite().sum())
        hamming = point_scores(dev.truth, logits.numpy() >= 0)["hamming"]
        return loss, f"dev loss {loss:.4f}, {hamming:.1%} of dev tags met"

    inputs = design, seed, [(part.texts, part.truth.tolist()) for part in (train, dev)]
    saved = resume_in and resume_in / UNFINISHED
    done = run_epochs(network, optimiser, run_epoch, epochs or MAX_EPOCHS, saved, inputs, note, patience=PATIENCE)
    seconds = round(sum(epoch.seconds for epoch in done))
    entries = {"words": list(vocabulary.words), "characters": list(vocabulary.characters)}
    files = weights_file({name: values.numpy() for name, values in network.state_dict().items()})
    files[VOCABULARY] = f"{json.dumps(entries, ensure_ascii=False)}\n".encode()
    return {"design": asdict(design), "epochs": len(done), "best_epoch": best_epoch(done), "seconds": seconds}, files


def _batches(stories: Sequence[Story], size: int, generator: np.random.Generator) -> Iterator[list[int]]:
    """Stories of about the same length share a batch; the jitter gives each new neighbours every epoch."""
    lengths = np.array([len(story) + 1 for story in stories])
    count = -(-len(lengths) // size)
    for _ in range(-(-STEPS_AN_EPOCH // count)):
        batches = np.array_split(np.argsort(lengths * generator.uniform(0.85, 1.15, len(lengths))), count)
        yield from (batches[number].tolist() for number in generator.permutation(count))
