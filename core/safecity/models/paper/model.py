"""A trained network behind the model interface."""

import json
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from safecity.models.base import Embedded, Floats, NeuralModel, Prediction, Settings
from safecity.models.checkpoint import VOCABULARY, Checkpoint
from safecity.models.folders import read_file
from safecity.models.paper.design import Design
from safecity.models.paper.network import PaperNetwork
from safecity.models.paper.vocabulary import Story, Vocabulary, similar_lengths
from safecity.progress import Progress, silent
from safecity.words import find_words, word_keys


@torch.no_grad()
def read_stories(network: PaperNetwork, stories: Sequence[Story], progress: Progress = silent) -> tuple[Tensor, Tensor]:
    """Give logits and activations, a row a story."""
    activations = torch.empty(len(stories), network.output.in_features)
    done = 0
    for rows in similar_lengths(stories, range(len(stories))):
        batch = network.vocabulary.batch([stories[row] for row in rows])
        activations[rows] = network.activations(network.embed(batch), batch.lengths)
        done += len(rows)
        progress(done / len(stories))
    return network.output(activations), activations


class PaperModel(NeuralModel):
    """One of the paper's networks behind the one interface."""

    def __init__(self, settings: Settings, digest: str, network: PaperNetwork) -> None:
        super().__init__(settings, digest)
        self.network = network.eval().requires_grad_(False)

    def predict(self, texts: Sequence[str], progress: Progress = silent) -> Prediction:
        logits, activations = read_stories(self.network, [word_keys(text) for text in texts], progress)
        return Prediction(logits.sigmoid().numpy(), activations=activations.numpy())

    def embed(self, text: str) -> Embedded:
        """Give each word's vector, followed by what the character CNN made of its spelling."""
        words = find_words(text)
        batch = self.network.vocabulary.batch([[word.key for word in words]])

        def logits(embeddings: Tensor) -> Tensor:
            padded = functional.pad(embeddings, (0, 0, 0, int(not words)))
            result: Tensor = self.network.output(self.network.activations(padded, batch.lengths.expand(len(padded))))
            return result

        return Embedded([(word.start, word.end) for word in words], self.network.embed(batch)[0, : len(words)], logits)

    def word_vectors(self, words: Sequence[str], texts: Sequence[str], progress: Progress = silent) -> Floats:
        """Give rows of the embedding table, which do not depend on `texts`."""
        table = self.network.words.weight.numpy()
        rows = np.array([self.network.vocabulary.words.get(word, -1) for word in words], int)
        return np.where(rows[:, None] < 0, np.nan, table[rows])


def load(checkpoint: Checkpoint) -> PaperModel:
    """Open the checkpoint of one of the paper's networks."""
    settings = checkpoint.settings
    vocabulary = Vocabulary(**json.loads(read_file(checkpoint.folder, VOCABULARY)))
    network = PaperNetwork(Design(**settings.details["design"]), vocabulary, len(settings.labels))
    network.load_state_dict({name: torch.from_numpy(values) for name, values in checkpoint.weights().items()})
    return PaperModel(settings, checkpoint.digest, network)
