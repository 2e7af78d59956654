"""Scoring a file against sentence-transformers with the same encoder, and whether speed changes any answer."""

import tempfile
from collections.abc import Iterator

import numpy as np
from sentence_transformers import SentenceTransformer
from transformers import PreTrainedTokenizerFast, logging

from safecity.corpus.join import load_corpus
from safecity.models.encoder.model import Encoder, load
from safecity.models.evaluation.metrics import point_scores, tag_matrix
from safecity.models.registry import find_checkpoint
from safecity.models.scoring import score
from safecity.reports import columns as col
from safecity.reports.categories import PAPER_FORMS
from safecity.research.bench.timing import Row, timed


def measure(repeats: int = 2) -> Iterator[Row]:
    """Time scoring the test split, beside sentence-transformers."""
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    model = load(find_checkpoint())
    test = load_corpus().reports.query("split == 'test'")
    # Without repeats, which we would skip and the peer would not.
    texts = test[col.TEXT].drop_duplicates().tolist()
    with tempfile.TemporaryDirectory() as folder:
        model.network.bert.save_pretrained(folder)
        tokenizer = PreTrainedTokenizerFast(tokenizer_object=model.cutter.tokenizer, pad_token="<pad>")
        tokenizer.save_pretrained(folder)
        peer = SentenceTransformer(folder, device="cpu")
    turns = [(timed(lambda: score(texts, model))[0], timed(lambda: peer.encode(texts))[0]) for _ in range(repeats)]
    ours, theirs = len(texts) / np.min(turns, axis=0)
    yield Row("Stories scored a second", f"{ours:.0f}", f"{theirs:.0f}", f"{ours / theirs:.1f}x as many")

    in_torch = Encoder(model.settings, "", model.cutter.tokenizer, model.network)
    fast, full = (each.probabilities(test[col.TEXT].tolist()) for each in (model, in_torch))
    columns = [model.labels.index(category) for category in PAPER_FORMS]
    hamming = [
        100 * point_scores(tag_matrix(test, PAPER_FORMS), each[:, columns] >= 0.5)["hamming"] for each in (fast, full)
    ]
    difference = f"probabilities within {np.abs(fast - full).max():.0e}"
    yield Row("Hamming score on test, against torch in 32 bits", f"{hamming[0]:.2f}", f"{hamming[1]:.2f}", difference)
    alone = np.concatenate([model.probabilities([text]) for text in test[col.TEXT][:200]])
    yield Row("Largest change in a probability, alone against in the file", f"{np.abs(alone - fast[:200]).max():.0e}")
