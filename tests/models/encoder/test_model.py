"""The shipped encoder."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from safecity.errors import SafeCityError
from safecity.models.encoder.model import WIDTHS, Encoder
from safecity.models.evaluation.behaviour import score_suite
from safecity.models.evaluation.scorecard import evaluate
from safecity.models.registry import find_checkpoint, load_model
from safecity.models.scoring import score
from safecity.reports.categories import FORMS
from safecity.reports.circumstances import CIRCUMSTANCES

STORY = "Two boys touched my waist in the bus at night."
FILLER = "We talked about the weather and the price of rice. "


def classes(prediction, row=0):
    return {
        name: CIRCUMSTANCES[name].classes[values[row].argmax()] for name, values in prediction.circumstances.items()
    }


def test_one_pass_fills_the_form(encoder):
    prediction = encoder.predict([STORY])
    assert encoder.labels == list(FORMS)
    assert encoder.labels[prediction.probabilities.argmax()] == "groping"
    assert list(classes(prediction).values()) == ["unspecified", "several", "young", "transport", "evening or night"]
    words = {span.kind: STORY[span.start : span.end] for span in encoder.spans(STORY)}
    assert words == {"harasser": "Two boys", "act": "touched my waist", "place": "bus", "time": "night"}


def test_results_depend_on_neither_neighbours_nor_threads(encoder):
    texts = [FILLER * 14 + STORY, "", STORY, "staring", "[SEP] \ud83d \x00"]
    shares = []
    together = encoder.predict(texts, shares.append)
    with ThreadPoolExecutor(3) as pool:
        alone = list(pool.map(lambda text: encoder.predict([text]), texts))
    assert together.probabilities == pytest.approx(np.vstack([one.probabilities for one in alone]), abs=1e-5)
    assert together.activations == pytest.approx(np.vstack([one.activations for one in alone]), abs=1e-4)
    assert shares == sorted(shares)
    assert shares[-1] == 1
    assert encoder.predict([]).probabilities.shape == (0, len(FORMS))


@given(st.integers(0, 30_000))
def test_windows_cover_every_piece_and_overlap(pieces):
    windows = WIDTHS.slices(pieces)
    assert (windows[0].start, windows[-1].stop) == (0, pieces)
    (length,) = {window.stop - window.start for window in windows}
    assert length <= (WIDTHS.whole if len(windows) == 1 else WIDTHS.window)
    assert length * len(windows) <= 1.27 * pieces
    assert all(first.start < second.start <= first.stop - WIDTHS.overlap for first, second in pairwise(windows))


@pytest.mark.parametrize("before", [0, 25, 50])
def test_an_act_is_found_anywhere_in_a_long_story(encoder, before):
    text = FILLER * before + STORY + " " + FILLER * (50 - before)
    prediction = encoder.predict([text, FILLER * 50])
    groping = prediction.probabilities[:, encoder.labels.index("groping")]
    assert groping[0] > encoder.settings.thresholds["groping"] > groping[1]
    assert any("touched" in text[start:end] for kind, start, end in encoder.spans(text) if kind == "act")


@pytest.mark.parametrize("text", ["", STORY, FILLER * 12 + STORY, FILLER * 50 + STORY], ids=len)
def test_embeddings_give_the_predicted_probabilities(encoder, text):
    embedded = encoder.embed(text)
    assert {at for start, end in embedded.offsets for at in range(start, end)} >= {
        at for at, letter in enumerate(text) if letter != " "
    }
    embeddings = embedded.embeddings[None].requires_grad_()
    logits = embedded.logits(embeddings)
    in_32_bits = Encoder(encoder.settings, "", encoder.cutter.tokenizer, encoder.network)
    assert logits.sigmoid().detach().numpy() == pytest.approx(in_32_bits.probabilities([text]), abs=1e-5)
    (gradient,) = torch.autograd.grad(logits[0, encoder.labels.index("groping")], embeddings)
    assert not text or gradient[0, -5].abs().sum() > 0


def test_activations_are_those_of_the_last_layer(encoder):
    layers = encoder.layer_activations([STORY, "staring"])
    assert layers[-1] == pytest.approx(encoder.predict([STORY, "staring"]).activations, abs=1e-5)
    assert len(layers) == encoder.settings.details["bert"]["num_hidden_layers"] + 1


def test_a_word_vector_is_its_mean_in_context(encoder):
    texts = ["He stared at me.", "They stared, in the Bus!", "A man was ogling in the train"]
    stared, ogling, bus, train, absent = encoder.word_vectors(["stared", "ogling", "bus", "train", "zebra"], texts)
    apart = [encoder.word_vectors(["stared"], [text])[0] for text in texts[:2]]
    assert stared == pytest.approx(np.mean(apart, 0), abs=1e-4)
    assert np.isnan(absent).all()
    assert np.corrcoef(bus, train)[0, 1] > np.corrcoef(bus, ogling)[0, 1]


def test_the_checkpoint_is_small_and_its_settings_are_safe(encoder):
    assert sum(path.stat().st_size for path in find_checkpoint().folder.iterdir()) < 80e6
    settings = encoder.settings
    assert all(0 < settings.details["possible_thresholds"][form] < settings.thresholds[form] <= 0.5 for form in FORMS)
    assert not {"relative", "private place"} & set().union(*settings.details["folded"].values())


@pytest.mark.parametrize("broken", ["tokenizer.json", "weights.safetensors"])
def test_a_damaged_file_is_told_in_a_sentence(tmp_path, broken):
    folder = shutil.copytree(find_checkpoint().folder, tmp_path / "copy")
    (folder / broken).write_text("{")
    with pytest.raises(SafeCityError, match="damaged"):
        load_model(folder)


def test_the_shipped_weights_hold_their_scores_on_dev(encoder, corpus):
    result = evaluate(encoder, corpus.reports.query("split == 'dev'").assign(spans=""))
    assert result["paper_forms"]["half"]["all"]["hamming"].value > 0.84
    assert result["all_forms"]["own"]["all"]["macro_f1"].value > 0.61
    assert result["private"]["recall"].value >= 0.97


def test_the_shipped_weights_hold_their_behaviour(encoder):
    scores = score_suite(encoder, "dev", "kind")
    taught = ("negation", "harmless", "paraphrase", "typos", "dialect", "gender", "invariance")
    taught += ("home", "helper", "threat", "night", "workplace", "violence", "mishap", "one act", "log")
    assert min(scores[kind]["passed"].value for kind in taught) >= 0.8


def test_a_beating_is_no_groping_and_an_officer_who_helps_is_no_harasser(encoder):
    stories = [
        "A man punched me in the face at the crossing and ran.",
        "Someone shoved me to the ground outside the bank and kicked my leg.",
        "Officer was sent to take a statement from a student after a stranger followed her from the car park.",
    ]
    scores = score(stories, encoder).table()
    found = [[form for form in FORMS if row[f"pred_{form}"]] for row in scores.to_dict("records")]
    assert found == [[], [], ["stalking"]]
    assert set(scores["harasser_role"]) == {"unspecified"}


def test_the_shipped_weights_read_ten_languages(encoder):
    passed = [scores["passed"].value for scores in score_suite(encoder, "dev", "language").values()]
    assert len(passed) == 10
    assert min(passed) >= 0.8


def test_weights_spoilt_in_place_are_refused(tmp_path):
    weights = shutil.copytree(find_checkpoint().folder, tmp_path / "copy") / "weights.safetensors"
    weights.write_bytes(weights.read_bytes()[:-4096] + bytes(4096))
    with pytest.raises(SafeCityError, match="damaged"):
        load_model(weights.parent)


def test_settings_that_lost_a_threshold_are_refused(tmp_path):
    settings = shutil.copytree(find_checkpoint().folder, tmp_path / "copy") / "settings.json"
    settings.write_text(settings.read_text().replace('"ogling":', '"oglin":'))
    with pytest.raises(SafeCityError, match="damaged"):
        load_model(settings.parent)
