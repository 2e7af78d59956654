"""Training, on a BERT so small that it learns a made-up rule in a second."""

import json
import shutil
from dataclasses import replace
from itertools import product
from random import Random

import numpy as np
import pandas as pd
import pytest
import torch
from safetensors.numpy import load_file
from safetensors.torch import save_file
from scipy.special import expit
from transformers import BertConfig, BertModel, BertTokenizer

from safecity.errors import SafeCityError
from safecity.models.base import Prediction, Span
from safecity.models.checkpoint import WEIGHTS, model_files, write_model
from safecity.models.encoder.model import load
from safecity.models.encoder.storage import packed, unpacked
from safecity.models.encoder.training import distillation, fine_tuning, loss
from safecity.models.encoder.training.calibration import folded_classes, platt_scaling
from safecity.models.encoder.training.examples import NO_CIRCUMSTANCES, Example, report_examples, teaching_examples
from safecity.models.encoder.training.recipe import Recipe, adjusted, named_recipe
from safecity.models.encoder.training.teaching_texts import read_glossaries, read_teaching
from safecity.models.encoder.training.variation import glossed, joined, misspelt, varied
from safecity.models.evaluation.scorecard import evaluate
from safecity.models.registry import find_checkpoint, load_model
from safecity.reports.categories import FORMS
from safecity.reports.circumstances import CIRCUMSTANCES
from safecity.reports.table import new_table

ROLES = {"uncle": "relative", "tutor": "teacher", "youth": "unspecified"}
ACTS, ENDINGS = ["stared", "groped", "walked"], ["today", "again", "twice", "there"]
REPORTS = new_table(
    [
        {
            "id": f"{who} {act} {ending}",
            "text": f"{who} {act} {ending}",
            "tag_ogling": act == "stared",
            "tag_groping": act == "groped",
            "tag_harasser_role": role,
            "spans": json.dumps([["harasser", 0, 5], ["act", 6, 12]]),
        }
        for (who, role), act, ending in product(ROLES.items(), ACTS, ENDINGS)
    ]
)


def train_into(train, dev, folder, recipe, **options):
    folder.mkdir(exist_ok=True)
    write_model(model_files(*fine_tuning.train_encoder(train, dev, recipe, resume_in=folder, **options)), folder)


@pytest.fixture(scope="module")
def recipe(tmp_path_factory):
    folder = tmp_path_factory.mktemp("base")
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *ROLES, *ACTS, *ENDINGS]
    BertTokenizer({word: number for number, word in enumerate(words)}).save_pretrained(folder)
    torch.manual_seed(0)
    shape = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 32}
    bert = BertModel(BertConfig(vocab_size=len(words), **shape))
    torch.nn.init.normal_(bert.get_input_embeddings().weight)
    bert.save_pretrained(folder)
    rates = {"learning_rate": 3e-3, "head_learning_rate": 1e-1}
    return Recipe(str(folder), epochs=4, batch_size=4, teaching=False, misspelt=0.02, dropout=0, **rates)


@pytest.fixture(scope="module")
def trained(recipe, tmp_path_factory):
    folder = tmp_path_factory.mktemp("trained")
    train_into(REPORTS, REPORTS, folder, recipe)
    return folder


def test_every_head_learns(trained):
    result = evaluate(load_model(trained), REPORTS)
    assert result["paper_forms"]["own"]["all"]["exact_match"].value == 1
    assert result["circumstances"]["harasser_role"]["accuracy"] == 1
    assert result["spans"]["act"]["exact_f1"] == result["spans"]["harasser"]["exact_f1"] == 1
    assert result["private"]["recall"].value == 1
    assert result["private"]["flagged"].value == pytest.approx(1 / 3)


def test_an_interrupted_run_resumes_to_the_same_weights(recipe, trained, tmp_path):
    def interrupt(share):
        if share > 0.6:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train_into(REPORTS, REPORTS, tmp_path, recipe, progress=interrupt)
    shares = []
    train_into(REPORTS, REPORTS, tmp_path, recipe, progress=shares.append)
    assert min(shares) > 0.5
    assert load_model(tmp_path).digest == load_model(trained).digest
    assert {path.stem for path in tmp_path.iterdir()} == {"settings", "tokenizer", "weights"}

    with pytest.raises(KeyboardInterrupt):
        train_into(REPORTS, REPORTS, tmp_path, recipe, progress=interrupt)
    train_into(REPORTS, REPORTS, tmp_path, replace(recipe, seed=1), progress=shares.append)
    assert min(shares) < 0.1
    assert load_model(tmp_path).digest != load_model(trained).digest


def test_the_best_epoch_is_kept(recipe, tmp_path, monkeypatch):
    heads = []

    def second_is_best(encoder, dev):
        heads.append(encoder.network.spans.weight.detach().clone())
        return float(len(heads) == 2)

    monkeypatch.setattr(fine_tuning, "dev_score", second_is_best)
    train_into(REPORTS, REPORTS, tmp_path, replace(recipe, epochs=3))
    assert [torch.equal(load_model(tmp_path).network.spans.weight, head) for head in heads] == [False, True, False]


def test_the_weights_of_several_runs_are_averaged(recipe, trained, tmp_path):
    def head(name, **changes):
        short = replace(recipe, epochs=1, **changes)
        train_into(REPORTS, REPORTS, tmp_path / name, short, start=load_model(trained))
        return load_model(tmp_path / name).network.spans.weight.detach()

    first, second = head("first"), head("second", seed=1)
    assert not torch.allclose(first, second)
    assert torch.allclose(head("both", runs=2), (first + second) / 2)
    assert {path.stem for path in (tmp_path / "both").iterdir()} == {"settings", "tokenizer", "weights"}


def test_further_training_learns_a_new_form_and_keeps_the_rest(recipe, trained, tmp_path):
    own = new_table(
        {"id": REPORTS["id"], "text": REPORTS["text"], "tag_stalking": REPORTS["text"].str.contains("walk")}
    )
    start = load_model(trained)
    before = start.probabilities(["uncle walked"])
    gentler = replace(recipe, keeps_untagged=True, learning_rate=1e-3, head_learning_rate=4e-2)
    train_into(own, own, tmp_path, gentler, start=start)
    result = evaluate(load_model(tmp_path), REPORTS.assign(tag_stalking=own["tag_stalking"]))
    assert result["all_forms"]["own"]["all"]["exact_match"].value == 1
    assert result["circumstances"]["harasser_role"]["accuracy"] == 1
    assert np.array_equal(start.probabilities(["uncle walked"]), before)


def test_a_student_learns_untagged_reports_from_its_teacher(recipe, trained, tmp_path):
    teacher = find_checkpoint(shutil.copytree(trained, tmp_path / "teacher"))
    untagged = new_table({"id": REPORTS["id"], "text": REPORTS["text"]})
    train_into(untagged, REPORTS, tmp_path / "student", recipe, teacher=teacher)
    result = evaluate(load_model(tmp_path / "student"), REPORTS)
    assert result["paper_forms"]["own"]["all"]["exact_match"].value == 1
    assert result["circumstances"]["harasser_role"]["accuracy"] == 1


def test_a_teacher_softens_tags_and_is_asked_once(trained, tmp_path, monkeypatch):
    teacher = find_checkpoint(shutil.copytree(trained, tmp_path / "teacher"))
    answers = load_model(trained).probabilities(["uncle stared"])[0]
    examples = [Example("uncle stared", np.array([np.nan, *[0] * 10]), NO_CIRCUMSTANCES)]
    (first,) = distillation.distilled(examples, teacher, 0.25)
    assert first.labels == pytest.approx([answers[0], *answers[1:] / 4])
    monkeypatch.delattr(distillation, "load_checkpoint")
    assert distillation.distilled(examples, teacher, 1)[0].labels == pytest.approx(answers)
    with pytest.raises(SafeCityError, match="not an encoder"):
        distillation.distilled(examples, find_checkpoint("cnn-rnn-char"), 1)


def test_frozen_layers_stay_as_they_were(recipe, trained, tmp_path):
    train_into(REPORTS, REPORTS, tmp_path, replace(recipe, epochs=1, frozen_layers=1))
    name = "encoder.layer.0.output.dense.weight"
    base = load_file(f"{recipe.base}/model.safetensors")[name].astype(np.float16)
    kept = [np.array_equal(load_file(folder / WEIGHTS)[f"bert.{name}"], base) for folder in (tmp_path, trained)]
    assert kept == [True, False]


def test_word_vectors_take_eight_bits_and_lose_little():
    name = "bert.embeddings.word_embeddings.weight"
    table = (np.random.default_rng(0).normal(size=(50, 32)) * np.logspace(-1, 1, 50)[:, None]).astype(np.float32)
    table[0] = 0
    stored = packed({name: table})
    restored = unpacked(stored)
    assert stored[name].dtype == np.int8
    assert (np.linalg.norm(restored[name] - table, axis=1) <= 0.01 * np.linalg.norm(table, axis=1)).all()
    assert np.array_equal(unpacked(packed(restored))[name], restored[name])


def test_an_encoder_saved_by_the_first_release_gives_the_same_answers(trained, tmp_path):
    folder, model = shutil.copytree(trained, tmp_path / "old"), load_model(trained)
    state = model.network.state_dict()
    save_file({name: values.half() if "bert." in name else values for name, values in state.items()}, folder / WEIGHTS)
    write_model(model_files(model.settings, {WEIGHTS: (folder / WEIGHTS).read_bytes()}), folder)
    old, texts = load_model(folder), list(REPORTS["text"])
    assert old.probabilities(texts) == pytest.approx(model.probabilities(texts), abs=0.005)
    assert torch.allclose(old.embed(texts[0]).embeddings, model.embed(texts[0]).embeddings, atol=0.005)


@pytest.mark.parametrize("change", ["base=x", "layers", "layers=1.5", "epochs=0", "dropout=2", "joined=nan"])
def test_a_wrong_change_to_a_recipe_is_told_in_a_sentence(change):
    with pytest.raises(SafeCityError, match=change.partition("=")[0]):
        adjusted(Recipe(), change)


def test_a_recipe_is_found_by_name():
    assert adjusted(named_recipe("teacher"), "dropout=0.2") == replace(named_recipe("teacher"), dropout=0.2)
    with pytest.raises(SafeCityError, match="multilingual"):
        named_recipe("french")


def test_long_stories_taken_in_parts_give_the_same_gradient(recipe, trained, monkeypatch):
    examples = report_examples(REPORTS[:3].assign(text=REPORTS["text"][:3] + " again there" * 100), list(FORMS))

    def gradient():
        encoder = load(find_checkpoint(trained))
        encoder.network.requires_grad_(True)
        loss.batch_loss(encoder, examples, loss.class_weights(examples, 0), recipe).backward()
        return torch.cat([values.grad.flatten() for values in encoder.network.bert.parameters()])

    whole = gradient()
    monkeypatch.setattr(loss, "_PIECES_AT_ONCE", 256)
    assert (gradient() - whole).norm() < 0.02 * whole.norm()


def test_a_missing_base_model_is_told_in_a_sentence(tmp_path):
    with pytest.raises(SafeCityError, match="base model"):
        train_into(REPORTS, REPORTS, tmp_path, Recipe(str(tmp_path)))


def test_conflicting_copies_share_a_soft_target():
    texts, tags = ["Staring", "staring!", "staring", "other"], [True, False, None, None]
    examples = report_examples(new_table({"id": list("abcd"), "text": texts, "tag_ogling": tags}), ["ogling"])
    assert [example.labels[0] for example in examples] == pytest.approx([0.5, 0.5, 0.5, np.nan], nan_ok=True)


def test_teaching_is_firm_only_about_what_a_sentence_says_or_denies():
    rows = [("typos", "ogling", ""), ("typos", "ogling", "groping"), ("negation", "ogling", ""), ("harmless", "", "")]
    teaching = pd.DataFrame(rows, columns=["kind", "yes", "unsure"]).assign(text="a", language="en")
    reports = [Example("a", np.array(tags), NO_CIRCUMSTANCES) for tags in ([1, 1], [1, 0], [1, np.nan], [0, 1])]
    targets = [example.labels for example in teaching_examples(teaching, ["ogling", "groping"], reports, 0.6)]
    np.testing.assert_allclose(targets, [[1, 0.3], [1, np.nan], [1, 0], [0, 0]])


def test_a_teaching_story_gives_only_the_circumstances_that_it_is_sure_of():
    teaching = read_teaching().query("language == 'sw' and harasser_role == 'relative' and place_type == ''")
    reports = report_examples(REPORTS, list(FORMS))
    example = teaching_examples(teaching[:1], list(FORMS), reports, 0)[0]
    roles = len(CIRCUMSTANCES["harasser_role"].classes)
    assert example.circumstances[:roles].tolist() == [0, 1] + [0] * (roles - 2)
    assert np.isnan(example.circumstances[roles : roles + 20]).all()
    assert set(read_teaching(0)["language"]) == {"en"}
    for name in teaching.columns.intersection(list(CIRCUMSTANCES)):
        assert set(read_teaching()[name]) <= {"", *CIRCUMSTANCES[name].classes}


def test_a_sequel_is_in_the_same_language_names_nobody_and_changes_no_target():
    rows = [("en", "A driver helped.", "unspecified"), ("fr", "On m'a aidée.", "unspecified"), ("en", "At home.", "")]
    teaching = pd.DataFrame(rows, columns=["language", "text", "place_type"]).assign(
        kind="harmless", yes="", unsure="", harasser_role="unspecified", time_of_day="unspecified"
    )
    reports = report_examples(REPORTS, list(FORMS))
    examples = reports + teaching_examples(teaching, list(FORMS), reports, 0)
    made = varied(examples, Recipe(continued=1, misspelt=0, joined=0, buried=0), Random(0))
    for report, longer in zip(reports, made, strict=False):
        assert longer.text == f"{report.text}. A driver helped."
        assert longer.spans == report.spans
        assert longer.circumstances is report.circumstances


def test_spans_follow_their_words_into_another_language():
    example = Example("Two Boys stared, Ravi said", np.zeros(1), NO_CIRCUMSTANCES, [Span("harasser", 0, 8)])
    swahili = read_glossaries()["sw"]
    made = glossed(example, swahili, Random(1))
    number, boys = made.text[: made.spans[0].end].split()
    assert number in swahili["two"]
    assert boys in swahili["boys"]
    assert ", Ravi " in made.text


def test_joined_stories_hold_the_forms_of_either():
    first = Example("a", np.array([1, 0, 0, np.nan, np.nan]), NO_CIRCUMSTANCES)
    second = Example("b", np.array([0, 1, 0, 1, 0]), NO_CIRCUMSTANCES)
    assert joined(first, second).labels == pytest.approx([1, 1, 0, 1, np.nan], nan_ok=True)


def test_spans_follow_their_words_through_typos():
    text = "Yesterday evening some strangers followed myself around"
    example = Example(text, np.zeros(1), NO_CIRCUMSTANCES, [Span("harasser", 18, 32), Span("act", 33, 41)])
    variants = [misspelt(example, Random(seed)) for seed in range(50)]
    assert len({len(variant.text) for variant in variants}) > 2
    for variant in variants:
        words = variant.text.split()
        assert [variant.text[start:end] for _, start, end in variant.spans] == [" ".join(words[2:4]), words[4]]


def test_platt_scaling_undoes_overconfidence():
    generator = np.random.default_rng(0)
    true_logits = generator.normal(0, 2, 20_000)
    tags = (generator.random(20_000) < expit(true_logits)).astype(float)
    assert platt_scaling(2 * true_logits + 1, tags) == pytest.approx((0.5, -0.5), abs=0.05)


def test_rare_or_weak_classes_fold_but_never_a_relative():
    classes = CIRCUMSTANCES["harasser_role"].classes
    tags = ["teacher"] * 5 + ["classmate"] * 2 + ["friend"] * 5 + ["relative"]
    answers = [classes.index(answer) for answer in tags[:7]] + [0] * 6
    dev = new_table({"id": list(map(str, range(13))), "text": "a", "tag_harasser_role": tags})
    folded = folded_classes(dev, Prediction(np.empty(0), {"harasser_role": np.eye(len(classes))[answers]}))
    assert set(classes) - set(folded["harasser_role"]) == {"unspecified", "relative", "teacher", "other"}
