import os
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import safecity
from safecity.corpus.sample import load_sample
from safecity.models.encoder.trainable import TorchEncoder
from safecity.models.scoring import score
from toys import Additive


def test_every_row_is_kept_in_order_and_unreadable_ones_say_why():
    model = Additive(groping={"grabbed": 0.6})
    stories = pd.DataFrame({"text": ["he grabbed me", "", "तुम कहाँ", "he left", "he grabbed me"]}, index=[9, 7, 5, 3, 1])
    result = safecity.classify(stories, model)
    assert result.index.tolist() == [9, 7, 5, 3, 1]
    assert result["status"].tolist() == ["ok", "no words", "not in English", "ok", "ok"]
    assert result["p_groping"].tolist() == pytest.approx([0.8, np.nan, np.nan, 0.2, 0.8], nan_ok=True)
    assert result["pred_groping"].tolist() == [1, pd.NA, pd.NA, 0, 1]
    assert model.read == ["he grabbed me", "he left"]


def test_known_stories_are_not_read_again():
    model = Additive(groping={"grabbed": 0.6})
    known = score(["he left", "he grabbed me"], model)
    model.read.clear()
    again = score(["he grabbed me", "she grabbed it", "he left"], model, known=known)
    assert model.read == ["she grabbed it"]
    assert again.table()["p_groping"].tolist() == pytest.approx([0.8, 0.8, 0.2])


def test_the_fast_path_gives_torchs_answers_alone_or_in_a_file(encoder):
    texts = [*load_sample().reports["text"][:40], "we walked home " * 100 + "and he groped me"]
    reference = TorchEncoder(encoder.settings, "", encoder.network, encoder.cutter).predict(texts)
    fast = encoder.predict(texts)
    assert fast.probabilities == pytest.approx(reference.probabilities, abs=1e-4)
    assert fast.activations == pytest.approx(reference.activations, abs=1e-3)
    assert np.concatenate([encoder.probabilities([text]) for text in texts]) == pytest.approx(
        fast.probabilities, abs=1e-4
    )
    assert np.abs(encoder.estimate(texts) - fast.probabilities).mean() < 0.01


def test_scoring_starts_no_telemetry(tmp_path):
    # With telemetry on, ONNX Runtime writes a device id and a queue of events under the home folder.
    environment = {"HOME": str(tmp_path), "PATH": os.environ["PATH"]}
    subprocess.run(
        [sys.executable, "-c", "import safecity; safecity.classify('he stared')"], env=environment, check=True
    )
    assert list(tmp_path.rglob("*")) == []
