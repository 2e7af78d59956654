"""The paper's networks as one stack whose layers a `Design` switches on: characters, convolution, LSTM."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from safecity.models.paper.design import WINDOWS, Design
from safecity.models.paper.vocabulary import FIRST_ENTRY, PADDING, Batch, Vocabulary


class Convolution(nn.Module):
    """Filters of each window size, centred on every position. Padding must be zero, as the margins are."""

    def __init__(self, inputs: int, filters: int) -> None:
        super().__init__()
        self.windows = nn.ModuleList(
            nn.Conv2d(inputs, filters, (1, window), padding=(0, window // 2)) for window in WINDOWS
        )
        self.size = filters * len(WINDOWS)

    def forward(self, sequences: Tensor) -> Tensor:
        """Give every filter's response at every position."""
        # This view is a channels-last image of one row, which the CPU convolves without copying.
        image = sequences[:, None].permute(0, 3, 1, 2)
        features = [layer(image).permute(0, 2, 3, 1)[:, 0, : sequences.shape[1]] for layer in self.windows]
        return torch.cat(features, dim=2).relu()


class Recurrence(nn.Module):
    """LSTMs that meet padding only after a story's last word. Packed sequences do the same, far slower on a CPU."""

    def __init__(self, inputs: int, design: Design) -> None:
        super().__init__()
        self.directions = nn.ModuleList(
            nn.LSTM(inputs, design.lstm_size, design.lstm_layers, batch_first=True)
            for _ in range(1 + design.bidirectional)
        )
        self.size = design.lstm_size * len(self.directions)

    def forward(self, sequences: Tensor, lengths: Tensor) -> Tensor:
        """Give each direction's states in its own reading order, so the final states of both stand at the last word."""
        states = [self.directions[0](sequences)[0]]
        if len(self.directions) == 2:
            backwards = (lengths[:, None] - 1 - torch.arange(sequences.shape[1])).clamp(min=0)
            states.append(self.directions[1](sequences.take_along_dim(backwards[..., None], dim=1))[0])
        return torch.cat(states, dim=2)


class PaperNetwork(nn.Module):
    """The paper's CNN, LSTM or both, as a `Design` says."""

    def __init__(self, design: Design, vocabulary: Vocabulary, outputs: int) -> None:
        super().__init__()
        self.design, self.vocabulary = design, vocabulary
        self.words = nn.Embedding(FIRST_ENTRY + len(vocabulary.words), design.word_size, PADDING)
        size = design.word_size
        if design.character_filters:
            self.characters = nn.Embedding(FIRST_ENTRY + len(vocabulary.characters), design.character_size, PADDING)
            self.spelling = Convolution(design.character_size, design.character_filters)
            size += self.spelling.size
        if design.filters:
            self.convolution = Convolution(size, design.filters)
            size = self.convolution.size
        if design.lstm_size:
            self.recurrence = Recurrence(size, design)
            size = self.recurrence.size
        self.dropout = nn.Dropout(design.dropout)
        # One logit a label. For a single label that is the paper's softmax, whose two logits count by their difference.
        self.output = nn.Linear(size, outputs)

    def embed(self, batch: Batch) -> Tensor:
        """Give stories x positions x dimensions, with zeros for padding."""
        vectors = self.words(batch.words)
        if self.design.character_filters:
            letters = self.spelling(self.characters(batch.spellings)) * (batch.spellings != PADDING)[..., None]
            vectors = torch.cat([vectors, letters.max(dim=1).values], dim=1)
        return functional.embedding(batch.positions, vectors)

    def activations(self, embeddings: Tensor, lengths: Tensor) -> Tensor:
        """Give the last hidden layer, a row a story."""
        # An LSTM that is fed whole word vectors learns the training stories by heart.
        features = self.convolution(embeddings) if self.design.filters else self.dropout(embeddings)
        if self.design.lstm_size:
            features = self.recurrence(features, lengths)
        if self.design.pooling == "last":
            return features[torch.arange(len(lengths)), lengths - 1]
        padding = torch.arange(features.shape[1]) >= lengths[:, None]
        return features.masked_fill(padding[..., None], -torch.inf).max(dim=1).values

    def forward(self, batch: Batch) -> Tensor:
        """Give the logits, a row a story."""
        logits: Tensor = self.output(self.dropout(self.activations(self.embed(batch), batch.lengths)))
        return logits
