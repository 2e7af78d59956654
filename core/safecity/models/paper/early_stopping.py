"""Training one of the paper's networks until its dev loss stops falling, resumably by epoch."""

import hashlib
import time
from collections.abc import Callable, Iterator
from copy import deepcopy
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from safecity.models.evaluation.metrics import point_scores
from safecity.models.folders import File
from safecity.models.paper.cooccurrence import cooccurrence_vectors
from safecity.models.paper.design import GRADIENT_NORM, LEARNING_RATE, Design
from safecity.models.paper.model import read_stories
from safecity.models.paper.network import PaperNetwork
from safecity.models.paper.vocabulary import Story, Vocabulary, similar_lengths
from safecity.models.training.arithmetic import fast_arithmetic, yes_no_loss
from safecity.models.training.examples import Examples
from safecity.models.training.resuming import resume_run, save_run
from safecity.words import word_keys

MAX_EPOCHS = 60
PATIENCE = 3
STEPS_AN_EPOCH = 50
"""A small set is passed over several times an epoch: the paper's learning rate needs hundreds of steps."""


class Epoch(NamedTuple):
    """How one pass over the training stories ended."""

    dev_loss: float
    dev_hamming: float
    seconds: float
    """Of processor time, summed over cores."""


class TensorExamples(NamedTuple):
    """Examples as words and tensors."""

    words: list[Story]
    truth: Tensor

    @classmethod
    def read(cls, examples: Examples) -> "TensorExamples":
        """Cut examples into words."""
        return cls([word_keys(text) for text in examples.texts], torch.tensor(examples.truth, dtype=torch.float32))


class Training:
    """One network in training. The same stories and seed give the same weights, however often it is resumed."""

    def __init__(self, design: Design, train: Examples, dev: Examples, seed: int = 0) -> None:
        self.train, self.dev, self.seed = TensorExamples.read(train), TensorExamples.read(dev), seed
        inputs = (design, seed, [(part.texts, part.truth.tolist()) for part in (train, dev)])
        self._inputs = hashlib.sha256(repr(inputs).encode()).hexdigest()
        torch.manual_seed(seed)
        vocabulary = Vocabulary.from_stories(self.train.words, design.min_stories)
        self.network = PaperNetwork(design, vocabulary, train.truth.shape[1])
        vectors = cooccurrence_vectors(self.train.words, vocabulary, design.word_size)
        self.network.words.weight.data.copy_(torch.tensor(vectors * design.initial_spread * design.word_size**0.5))
        self.best = deepcopy(self.network).eval()
        self.optimiser = torch.optim.Adam(self.network.parameters(), LEARNING_RATE, fused=True)
        self.epochs: list[Epoch] = []

    @property
    def best_epoch(self) -> int:
        """Counted from 1."""
        return 1 + int(np.argmin([epoch.dev_loss for epoch in self.epochs])) if self.epochs else 0

    def run(self, report: Callable[[list[Epoch]], None], state: File | None = None, limit: int | None = None) -> None:
        """Train until the dev loss stops falling, leaving the best epoch in `best`. It resumes from a `state` file."""
        if state and (resumed := resume_run(state, self._inputs, self.network, self.optimiser)):
            self.best.load_state_dict(resumed[0])
            self.epochs = [Epoch(*epoch) for epoch in resumed[1]]
        while len(self.epochs) < min(self.best_epoch + PATIENCE, limit or MAX_EPOCHS):
            self.run_epoch()
            if state:
                save_run(state, self._inputs, self.network, self.best.state_dict(), self.optimiser, self.epochs)
            report(self.epochs)

    def run_epoch(self) -> None:
        """Make one pass over the training stories, and score dev."""
        start = time.process_time()
        generator = np.random.default_rng([self.seed, len(self.epochs)])
        torch.manual_seed(int(generator.integers(2**32)))
        self.network.train()
        for rows in self._batches(generator):
            self._step(rows)
        logits, _ = read_stories(self.network.eval(), self.dev.words)
        loss = yes_no_loss(logits, self.dev.truth) / self.dev.truth.isfinite().sum()
        hamming = point_scores(self.dev.truth.numpy(), logits.numpy() >= 0)["hamming"]
        self.epochs.append(Epoch(float(loss), float(hamming), time.process_time() - start))
        if self.best_epoch == len(self.epochs):
            self.best.load_state_dict(self.network.state_dict())

    def _batches(self, generator: np.random.Generator) -> Iterator[list[int]]:
        """Stories of about the same length share a batch; the jitter gives each new neighbours every epoch."""
        lengths = np.array([len(story) + 1 for story in self.train.words])
        count = -(-len(lengths) // self.network.design.batch_size)
        for _ in range(-(-STEPS_AN_EPOCH // count)):
            batches = np.array_split(np.argsort(lengths * generator.uniform(0.85, 1.15, len(lengths))), count)
            yield from (batches[number].tolist() for number in generator.permutation(count))

    def _step(self, rows: list[int]) -> None:
        self.optimiser.zero_grad()
        tags = self.train.truth[rows].isfinite().sum().clamp(min=1)
        for part in similar_lengths(self.train.words, rows):
            with fast_arithmetic(torch.device("cpu")):
                logits = self.network(self.network.vocabulary.batch([self.train.words[row] for row in part]))
            (yes_no_loss(logits.float(), self.train.truth[part]) / tags).backward()
        torch.nn.utils.clip_grad_norm_(self.network.parameters(), GRADIENT_NORM)
        self.optimiser.step()
