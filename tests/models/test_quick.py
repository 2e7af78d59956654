import io
import json
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
import pytest
import torch
from sklearn.metrics import cohen_kappa_score, roc_auc_score
from typer.testing import CliRunner

from own_categories import own_file, own_reports
from safecity.cli import app
from safecity.errors import SafeCityError
from safecity.explainers.one_label import one_label
from safecity.explainers.story import explain
from safecity.models.checkpoint import read_checkpoint
from safecity.models.folders import MemoryFolder
from safecity.models.quick.learning import learn, quick_files
from safecity.models.quick.model import load
from safecity.models.quick.verdicts import Confusion, Outcome, verdicts_of
from safecity.models.readable import with_translations
from safecity.models.scoring import Scores, score
from safecity.reports.retellings import first_tellings
from safecity.words import word_keys

REPORTS = own_reports()
UNSEEN = ["My old neighbour phones me every night.", "He threatened my sister.", "A man groped me on the bus."]


@pytest.fixture(scope="module")
def read(encoder):
    return score(REPORTS["text"], encoder)


def learnt(reports, read, **options):
    return MemoryFolder("mine", quick_files(*learn(reports, read, "Ours", **options)))


def taken(read, rows):
    return Scores(read.settings, {name: values[rows] for name, values in read.arrays.items()})


@pytest.fixture(scope="module")
def folder(read):
    return learnt(REPORTS, read)


@pytest.fixture(scope="module")
def model(folder):
    return load(read_checkpoint(folder))


def test_it_predicts_only_what_the_stories_tell_and_enough_of_them(model, encoder):
    outcomes = {name: each.outcome for name, each in verdicts_of(model.settings).items()}
    assert outcomes == {"phone_calls": "learnt", "threat": "learnt", "urgent": "not well", "rare": "too few"}
    assert model.labels == [*encoder.labels, "phone_calls", "threat"]
    said = score(UNSEEN, model).table()
    assert said[["pred_phone_calls", "pred_threat"]].to_numpy().tolist() == [[1, 0], [0, 1], [0, 0]]


def test_it_gives_all_that_the_encoder_gives(model, encoder):
    ours, theirs = (score(UNSEEN, each) for each in (model, encoder))
    pd.testing.assert_frame_equal(ours.table()[list(theirs.table())], theirs.table())
    assert np.array_equal(ours.activations, theirs.activations)
    assert model.settings.details["private_threshold"] == encoder.settings.details["private_threshold"]
    assert model.spans(UNSEEN[2]) == encoder.spans(UNSEEN[2]) != []


def test_the_encoders_cached_scores_give_the_same_answers_as_a_reading(model, encoder):
    texts = pd.Series([*UNSEEN, "", *REPORTS["text"][:3]])
    again = model.rescored(texts, score(texts, encoder).arrays)
    pd.testing.assert_frame_equal(again.table(), score(texts, model).table(), atol=1e-3)


def test_copies_and_retellings_do_not_make_chance_look_like_skill(read):
    rows = np.tile(np.arange(60), 3)
    thrice = REPORTS.iloc[rows].reset_index(drop=True)
    thrice["text"] += np.repeat(["", " !", " Really"], 60)
    model = load(read_checkpoint(learnt(thrice, taken(read, rows), categories=["urgent"])))
    verdict = verdicts_of(model.settings)["urgent"]
    assert verdict.outcome is Outcome.NOT_WELL
    assert verdict.yes + verdict.no <= 60
    margins = model.rescored(thrice["text"], taken(read, rows).arrays).arrays["margins"][:, 0]
    assert roc_auc_score(thrice["tag_urgent"].astype(bool), margins) < 0.7


def test_a_story_that_it_learnt_from_gets_the_answer_that_was_reported(read):
    wrong = REPORTS.index[REPORTS["tag_phone_calls"]][:6]
    noisy = REPORTS.assign(tag_phone_calls=REPORTS["tag_phone_calls"].mask(REPORTS.index.isin(wrong), False))
    model = load(read_checkpoint(learnt(noisy, read, categories=["phone_calls"])))
    said = model.rescored(noisy["text"].str.upper(), read.arrays).table()["pred_phone_calls"].astype(bool)
    once = first_tellings(noisy["text"]) == np.arange(len(noisy))
    tally = Confusion.of(noisy["tag_phone_calls"].to_numpy(bool)[once], said.to_numpy()[once])
    assert tally.wrongly_marked > 0
    assert np.abs(np.subtract(tally, verdicts_of(model.settings)["phone_calls"].learnt)).max() <= 1
    held_out = model.arrays["held_out"][:, 0]
    assert np.isin(model.probabilities(noisy["text"][wrong].tolist())[:, -1], held_out).all()


def test_the_encoders_own_answer_is_weighed_in_and_stays_where_it_is_as_good(read):
    tags = REPORTS["tag_urgent"].to_numpy(bool)
    reports = REPORTS[["text"]].assign(tag_groping=tags, tag_stalking=tags)
    own = read.arrays["probabilities"].copy()
    groping, stalking = (read.settings.labels.index(name) for name in ("groping", "stalking"))
    # Only the encoder can tell these tags. For stalking it ranks the stories well, and says yes to none.
    own[:, groping], own[:, stalking] = np.where(tags, 0.99, 0.01), np.where(tags, 0.02, 0.001)
    settings, _ = learn(reports, Scores(read.settings, read.arrays | {"probabilities": own}), "Ours")
    verdicts = verdicts_of(settings)
    assert (verdicts["groping"].outcome, verdicts["stalking"].outcome) == (Outcome.NO_BETTER, Outcome.LEARNT)
    assert settings.thresholds["groping"] == read.settings.thresholds["groping"]
    assert verdicts["stalking"].learnt.f1 > 0.9


def test_an_unknown_tag_is_not_a_no(read):
    calls = REPORTS["tag_phone_calls"]
    settings, _ = learn(REPORTS[["text"]].assign(tag_phone_calls=calls.where(calls | (calls.index < 60))), read, "Ours")
    assert verdicts_of(settings)["phone_calls"].no <= (~calls[:60]).sum()
    with pytest.raises(SafeCityError, match="too few tags"):
        learn(REPORTS[["text"]].assign(tag_phone_calls=calls.where(calls)), read, "Ours")


def test_every_explainer_finds_the_word_and_the_gradients_follow_the_model(model):
    story = "He keeps phoning her."
    explanation = explain(story, one_label(model, "phone_calls"), ("lime", "integrated_gradients"))
    assert [each.ranked("phone_calls")[0][0] for each in explanation.attributions.values()] == ["phoning"] * 2
    # With no embeddings the n-grams are gone too, so what is left follows from the weights of the vector alone.
    embedded, arrays = model.embed(story), model.arrays
    nothing = torch.zeros_like(embedded.embeddings)[None]
    vector = model.features.of_vectors(embedded.activations(nothing).numpy())[0]
    left = vector @ arrays["weights"][-len(vector) :, 0] + arrays["bias"][0]
    assert float(embedded.logits(nothing)[0, -2]) == pytest.approx(left, abs=0.02)


def test_its_files_hold_no_word_of_a_story(folder, encoder):
    shipped = json.dumps(encoder.settings.details).encode()
    words = {word.encode() for text in REPORTS["text"] for word in word_keys(text) if len(word) > 6}
    assert len(words) > 10
    assert [word for word in words if word not in shipped and word in b"".join(folder.files.values())] == []


def test_another_encoder_is_refused(folder):
    checkpoint = read_checkpoint(folder)
    older = replace(checkpoint.settings, details=checkpoint.settings.details | {"encoder": "0" * 32})
    with pytest.raises(SafeCityError, match="learn from your tags again"):
        replace(checkpoint, settings=older).load()


@pytest.mark.parametrize("tally", [(9, 9, 9, 73), (30, 10, 10, 20), (30, 10, 10, 18), (5, 6, 0, 99), (6, 0, 7, 99)])
def test_good_enough_is_half_found_half_right_and_a_kappa_of_two_fifths(tally):
    tags, said = np.repeat([1, 1, 0, 0], tally), np.repeat([1, 0, 1, 0], tally)
    half = tags[said == 1].mean() >= 0.5 and said[tags == 1].mean() >= 0.5
    assert Confusion(*tally).is_good_enough == (half and cohen_kappa_score(tags, said) >= 0.4)


def test_retellings_are_those_that_a_comparison_of_every_pair_finds():
    words, firsts = [set(word_keys(text)) for text in own_reports(400)["text"]], []
    for number, own in enumerate(words):
        alike = (at for at in sorted(set(firsts)) if len(own & words[at]) >= 0.8 * len(own | words[at]))
        firsts.append(next(alike, number))
    assert first_tellings(own_reports(400)["text"]).tolist() == firsts != list(range(400))


def test_the_command_says_how_each_category_did_and_its_model_classifies_another_file(tmp_path):
    (tmp_path / "ours.csv").write_bytes(own_file(60, {}))
    (tmp_path / "new.txt").write_text("\n".join(UNSEEN))
    run = partial(CliRunner().invoke, app, catch_exceptions=False)
    notes = run(["train", str(tmp_path / "ours.csv"), "--kind", "quick", "--name", "ours"]).stderr
    assert "Phone calls: predicted, very well. It found" in notes
    assert "Urgent: not learnt well enough." in notes
    scored = pd.read_csv(io.StringIO(run(["classify", str(tmp_path / "new.txt"), "--model", "ours"]).stdout))
    assert scored["pred_phone_calls"].tolist() == [1, 0, 0]
    assert "p_urgent" not in scored


def test_a_translation_is_what_it_learns_from_and_answers_for(read, model):
    translated = REPORTS.assign(text="कुछ हुआ", translation=REPORTS["text"])
    arrays = read.arrays | {"translated": np.ones(len(REPORTS), bool)}
    again = load(read_checkpoint(learnt(translated, Scores(read.settings, arrays), categories=["threat"])))
    answers = again.rescored(with_translations(translated), arrays).table()["p_threat"]
    assert answers.tolist() == pytest.approx(model.rescored(REPORTS["text"], read.arrays).table()["p_threat"], abs=1e-3)
