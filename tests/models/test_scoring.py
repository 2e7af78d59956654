import os
import subprocess
import sys
from dataclasses import replace
from unittest.mock import Mock

import numpy as np
import pandas as pd
import pytest
import torch

import safecity
from safecity.corpus.sample import load_sample
from safecity.models.devices import move_to_fastest
from safecity.models.encoder.model import Encoder
from safecity.models.encoder.training.loss import story_circumstances
from safecity.models.scoring import score
from safecity.models.transformer.outputs import CLASS_COUNTS, Owners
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


LONG_AND_SHORT = [*load_sample().reports["text"][:40], "we walked home " * 100 + "and he groped me"]


def in_arithmetic(encoder, int8):
    settings = replace(encoder.settings, details=encoder.settings.details | {"int8": int8})
    return replace(encoder.checkpoint, settings=settings).load()


def test_the_graph_gives_torchs_answers_in_32_bits_and_nearly_so_in_whole_numbers(encoder):
    reference = Encoder(encoder.settings, "", encoder.cutter.tokenizer, encoder.network).predict(LONG_AND_SHORT)
    exact, fast = (in_arithmetic(encoder, int8).predict(LONG_AND_SHORT) for int8 in (False, True))
    assert exact.probabilities == pytest.approx(reference.probabilities, abs=1e-4)
    assert exact.activations == pytest.approx(reference.activations, abs=1e-3)
    assert 0 < np.abs(fast.probabilities - exact.probabilities).mean() < 0.01


def test_a_storys_score_is_the_same_alone_or_in_a_file(encoder):
    alone = np.concatenate([encoder.probabilities([text]) for text in LONG_AND_SHORT])
    assert alone == pytest.approx(encoder.probabilities(LONG_AND_SHORT), abs=1e-6)


def test_training_and_scoring_join_a_storys_windows_alike():
    logits = np.random.default_rng(0).normal(0, 3, (7, sum(CLASS_COUNTS))).astype(np.float32)
    stories = np.array([2, 0, 1, 2, 0, 2, 3])
    in_training = story_circumstances(torch.from_numpy(logits), torch.from_numpy(stories)).exp().numpy()
    assert np.hstack(Owners(stories).circumstances(logits)) == pytest.approx(in_training, abs=1e-6)


@pytest.mark.parametrize(("fault", "free"), [(RuntimeError("no kernel image is available"), 2**40), (None, 100)])
def test_a_gpu_that_is_too_old_or_full_is_left_alone(monkeypatch, fault, free):
    network = torch.nn.Linear(10, 10)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.cuda, "mem_get_info", lambda: (free, 2**40))
    monkeypatch.setattr(torch, "ones", Mock(side_effect=fault))
    monkeypatch.setattr(network, "cuda", lambda: pytest.fail("moved to the GPU"))
    move_to_fastest(network)
    assert network.weight.device.type == "cpu"


def test_scoring_imports_no_slow_library_and_starts_no_telemetry(tmp_path):
    # With telemetry on, ONNX Runtime writes a device id and a queue of events under the home folder.
    environment = {name: os.environ[name] for name in ("PATH", "SYSTEMROOT") if name in os.environ}
    environment |= {"HOME": str(tmp_path), "USERPROFILE": str(tmp_path)}
    program = "import sys, safecity.reports.reading; safecity.classify('he stared'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", program], env=environment, text=True).split()
    assert "onnxruntime" in modules
    assert not {"torch", "transformers", "sklearn", "scipy.stats", "scipy.spatial"} & set(modules)
    assert list(tmp_path.rglob("*")) == []
