import numpy as np
import pytest
import torch

from safecity.explainers import saliency
from safecity.models.registry import load_model
from tiny_transformers import save_classifier
from toys import Halves


def test_pieces_merge_into_words():
    # Each piece's gradient has length 5 x the word's length, and a word has two pieces.
    weights = saliency.attribute(Halves(), "he, touched").weights["groping"]
    assert weights == pytest.approx(np.sqrt(2) * 5 * np.array([2, 7]))


def test_agrees_with_finite_differences(tmp_path):
    model, text, step = load_model(save_classifier(tmp_path, ["groping", "other"])), "a man touched me", 2e-3
    story = model.embed(text)
    pieces = [number for number, (start, _) in enumerate(story.offsets) if 6 <= start < 13]
    assert len(pieces) > 1
    nudges = torch.zeros(len(pieces), story.embeddings.shape[1], *story.embeddings.shape)
    for row, piece in enumerate(pieces):
        nudges[row, :, piece] = step * torch.eye(story.embeddings.shape[1])
    with torch.no_grad():
        up, down = (story.logits(story.embeddings + sign * nudges.flatten(0, 1))[:, 0] for sign in (1, -1))
    expected = float(((up - down) / (2 * step)).norm())
    assert dict(saliency.attribute(model, text).in_order("groping"))["touched"] == pytest.approx(expected, rel=0.02)
