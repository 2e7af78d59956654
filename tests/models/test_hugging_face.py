import json
import shutil

import huggingface_hub
import numpy as np
import pytest
import torch
from safetensors.torch import load, save_file
from transformers import AutoModelForSequenceClassification, AutoTokenizer

import safecity
from safecity.errors import SafeCityError
from safecity.explainers import integrated_gradients
from safecity.models.registry import find_checkpoint, load_model
from safecity.sharing.private.held_back import UNREAD, reasons_kept_out
from tiny_transformers import SHAPES, save_classifier
from toys import table, view_of

LABELS = ["Physical", "Phone Calls", "NONE"]
STORIES = ["A man stared at me.", "He touched me at the bus gate.", "he waited", "A man shouted at me."]
MULTI_LABEL = {"problem_type": "multi_label_classification"}


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    return save_classifier(tmp_path_factory.mktemp("saved") / "tiny", LABELS)


@pytest.fixture
def folder(saved, tmp_path):
    return shutil.copytree(saved, tmp_path / "tiny")


def own_logits(folder, texts):
    network = AutoModelForSequenceClassification.from_pretrained(folder).eval()
    tokenizer = AutoTokenizer.from_pretrained(folder)
    return torch.cat([network(**tokenizer(text, return_tensors="pt")).logits for text in texts]).detach()


def change_config(folder, **changes):
    (folder / "config.json").write_text(json.dumps(json.loads((folder / "config.json").read_text()) | changes))


@pytest.mark.parametrize("architecture", SHAPES)
def test_probabilities_are_those_of_transformers_and_gradients_reach_every_word(tmp_path, architecture):
    model = load_model(save_classifier(tmp_path, LABELS, architecture))
    found = model.probabilities([*STORIES, ""])
    assert found[:-1] == pytest.approx(own_logits(tmp_path, STORIES).softmax(1).numpy(), abs=1e-5)

    # With another story's embeddings in place of its own, the network must answer as it does to that story.
    first, other = model.embed(STORIES[0]), model.embed(STORIES[3])
    swapped = first.logits(torch.stack([first.embeddings, other.embeddings])).sigmoid()
    assert swapped.numpy() == pytest.approx(found[[0, 3]], abs=1e-5)
    assert max(integrated_gradients.attribute(model, STORIES[1]).error.values()) < 0.05


def test_a_single_label_model_answers_with_its_likeliest_label_however_unsure(folder):
    weights = load((folder / "model.safetensors").read_bytes())
    unsure = {"classifier.weight": torch.zeros(3, 16), "classifier.bias": torch.tensor([0.3, 0.4, 0.3]).log()}
    save_file(weights | unsure, folder / "model.safetensors")
    scored = safecity.classify(["He stared.", "..."], folder)
    assert scored["p_phone_calls"][0] == pytest.approx(0.4)
    assert scored[["pred_physical", "pred_phone_calls", "pred_none"]].iloc[0].tolist() == [0, 1, 0]
    assert scored["pred_physical"].isna()[1]


@pytest.mark.parametrize("config", [{}, MULTI_LABEL])
def test_a_long_story_is_read_and_explained_whole(folder, config):
    change_config(folder, **config)
    words = ("a man waited at the gate and " * 4 + "he grabbed me").split()
    logits = own_logits(folder, [" ".join(words[:19]), " ".join(words[12:])])
    expected = logits.amax(0).sigmoid() if config else logits.mean(0).softmax(0)
    model, story = load_model(folder), " ".join(words)
    assert model.probabilities([story])[0] == pytest.approx(expected.numpy(), abs=1e-5)
    embedded = model.embed(story)
    assert [story[start:end] for start, end in embedded.offsets] == words
    assert embedded.logits(embedded.embeddings[None])[0].sigmoid() == pytest.approx(expected, abs=1e-5)


def test_a_word_has_a_vector_only_where_a_story_uses_it(saved):
    touched, zebra = load_model(saved).word_vectors(["touched", "zebra"], STORIES)
    assert np.isfinite(touched).all()
    assert np.isnan(zebra).all()


def test_it_clears_no_story_as_public(saved):
    view = view_of(table(STORIES), load_model(saved))
    assert reasons_kept_out(view, view.table).eq(UNREAD).all()


def test_new_weights_in_the_same_folder_are_another_model(folder):
    before = load_model(folder)
    assert load_model(save_classifier(folder, LABELS, "roberta")).digest != before.digest


def only_pickled(folder):
    torch.save(load((folder / "model.safetensors").read_bytes()), folder / "pytorch_model.bin")
    (folder / "model.safetensors").unlink()


def headless(folder):
    weights = load((folder / "model.safetensors").read_bytes())
    save_file({name: each for name, each in weights.items() if "classifier" not in name}, folder / "model.safetensors")


def with_own_code(folder):
    (folder / "own.py").write_text("raise SystemExit('its code was run')")
    change_config(folder, auto_map={"AutoModelForSequenceClassification": "own.Network"})


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (only_pickled, "lacks its safetensors weights"),
        (headless, "answers would be random"),
        (with_own_code, "never run"),
        (lambda folder: (folder / "tokenizer.json").unlink(), "has no tokenizer"),
        (lambda folder: (folder / "model.safetensors").write_bytes(b"cut"), "could not be loaded"),
        (lambda folder: change_config(folder, architectures=["BertForMaskedLM"]), "not a text classifier"),
        (lambda folder: change_config(folder, problem_type="regression"), "gives no probabilities"),
        (lambda folder: change_config(folder, id2label={0: "A b", 1: "a_B", 2: "c"}), "would both be 'a_b'"),
    ],
)
def test_a_model_that_cannot_be_trusted_is_refused_with_its_reason(folder, spoil, message):
    spoil(folder)
    with pytest.raises(SafeCityError, match=message):
        load_model(folder)


def test_a_config_chooses_neither_the_weights_file_nor_a_kernel(saved, folder):
    (folder / "adapter_model.bin").write_bytes(b"not to be unpickled")
    change_config(folder, transformers_weights="adapter_model.bin", attn_implementation="no-such-attention")
    assert load_model(folder).probabilities(STORIES) == pytest.approx(load_model(saved).probabilities(STORIES))


@pytest.fixture
def asked(saved, tmp_path, monkeypatch):
    """The patterns asked of a stand-in for the hub, which serves the saved model into an empty cache."""
    patterns, cache = [], tmp_path / "cache"

    def download(repository, allow_patterns, **_):
        root = cache / f"models--{repository.replace('/', '--')}"
        for part in ("refs", "snapshots/0"):
            (root / part).mkdir(parents=True, exist_ok=True)
        (root / "refs/main").write_text("0")
        for pattern in np.atleast_1d(allow_patterns).tolist():
            patterns.append(pattern)
            for file in saved.glob(pattern):
                shutil.copy(file, root / "snapshots/0")
        return str(root / "snapshots/0")

    monkeypatch.setattr(huggingface_hub, "snapshot_download", download)
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_CACHE", str(cache))
    monkeypatch.chdir(tmp_path)
    return patterns


def test_a_model_on_the_hub_is_downloaded_once(asked):
    assert load_model("someone/theirs").labels == ["physical", "phone_calls", "none"]
    assert "model.safetensors" in asked
    asked.clear()
    assert find_checkpoint("https://huggingface.co/someone/theirs").name == "someone/theirs"
    assert not asked


@pytest.mark.parametrize("name", ["encodr", "runs/bset", "rnus/best", "./other/best", "~/best", "other/a/best"])
def test_a_mistyped_local_name_is_not_sent_to_the_hub(asked, saved, name):
    shutil.copytree(saved, "runs/best")
    with pytest.raises(SafeCityError, match="There is no model"):
        find_checkpoint(name)
    assert not asked


def test_nothing_is_downloaded_in_shared_mode(asked, monkeypatch):
    monkeypatch.setenv("SAFECITY_SHARED", "1")
    with pytest.raises(SafeCityError, match="shared mode"):
        find_checkpoint("someone/theirs")
    assert not asked
