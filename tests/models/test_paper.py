from dataclasses import replace

import numpy as np
import pytest
import torch
from torch.nn.utils.rnn import pack_padded_sequence

from keyword_reports import PLACES, keyword_reports
from safecity.errors import SafeCityError
from safecity.models.base import Settings
from safecity.models.checkpoint import WEIGHTS, model_files, read_checkpoint, write_model
from safecity.models.evaluation.metrics import tag_matrix
from safecity.models.folders import MemoryFolder
from safecity.models.paper import training
from safecity.models.paper.design import DESIGNS
from safecity.models.paper.model import PaperModel
from safecity.models.paper.network import PaperNetwork, Recurrence
from safecity.models.paper.vocabulary import POSITIONS_AT_ONCE, Vocabulary, similar_lengths
from safecity.models.registry import load_model
from safecity.models.trainers.paper_models import NETWORKS, train_paper_model
from safecity.reports.categories import PAPER_FORMS

REPORTS = keyword_reports(PLACES[:2])
STORIES, TRUTH = list(REPORTS["text"]), tag_matrix(REPORTS, PAPER_FORMS)
TEXTS = ["A man stared.", "", "Stared", "At the bus a Zzyzx shouted, and then he didn't stop " * 9, "लड़का 🙂 grabbed"]


def narrow(kind):
    """The same layers with few units, to be quick."""
    design = DESIGNS[kind]
    sizes = {
        name: min(getattr(design, name), 16) for name in ("word_size", "filters", "lstm_size", "character_filters")
    }
    return replace(design, **sizes, min_stories=1)


@pytest.fixture
def quick(monkeypatch):
    monkeypatch.setattr(training, "LEARNING_RATE", 0.01)
    monkeypatch.setattr(training, "STEPS_AN_EPOCH", 4)
    for kind in DESIGNS:
        monkeypatch.setitem(DESIGNS, kind, narrow(kind))


def trained(kind, train=REPORTS, dev=REPORTS, **options):
    return model_files(*train_paper_model(kind, train, dev, PAPER_FORMS, **options))


def loaded(files):
    return read_checkpoint(MemoryFolder("", files)).load()


def as_model(network):
    return PaperModel(Settings("paper", "", list(PAPER_FORMS), {}), "", network)


@pytest.fixture(scope="module", params=NETWORKS)
def untrained(request):
    """At the paper's own sizes."""
    torch.manual_seed(0)
    vocabulary = Vocabulary(["a", "man", "stared", "shouted"], list("abcdefghijklmnopqrstuvwxyz"))
    network = PaperNetwork(DESIGNS[request.param], vocabulary, 3)
    network.output.weight.data *= 10
    return as_model(network)


@pytest.mark.parametrize("kind", NETWORKS)
def test_overfits_a_tiny_set_and_survives_save_and_load(kind, quick, tmp_path):
    write_model(trained(kind, epochs=25, resume_in=tmp_path), tmp_path)
    assert ((load_model(tmp_path).probabilities(STORIES) >= 0.5) == TRUTH).all()
    assert {path.suffix for path in tmp_path.iterdir()} == {".json", ".safetensors", ".sha256"}


def test_padding_and_neighbours_do_not_change_a_story(untrained):
    together = untrained.predict(TEXTS)
    assert len(np.unique(together.probabilities[:, 0])) == len(TEXTS)
    for row, text in enumerate(TEXTS):
        alone = untrained.predict([text])
        np.testing.assert_allclose(alone.probabilities[0], together.probabilities[row], atol=1e-5)
        np.testing.assert_allclose(alone.activations[0], together.activations[row], atol=1e-5)


def test_no_stories_give_no_rows(untrained):
    assert untrained.probabilities([]).shape == (0, 3)


def test_the_end_of_a_long_story_is_read(untrained):
    opening = "a man " * 600
    plain, ended = untrained.probabilities([opening, opening + "stared shouted"])
    assert np.abs(plain - ended).max() > 1e-3


@pytest.mark.parametrize("text", TEXTS)
def test_embeddings_lead_to_the_models_own_probabilities(untrained, text):
    embedded = untrained.embed(text)
    assert len(embedded.embeddings) == len(embedded.offsets)
    twice = embedded.logits(embedded.embeddings.expand(2, -1, -1)).sigmoid()
    np.testing.assert_allclose(twice, untrained.probabilities([text, text]), atol=1e-5)


def test_every_word_has_its_place_and_a_gradient(untrained):
    embedded = untrained.embed("A man, STARED!")
    embeddings = embedded.embeddings.clone().requires_grad_()
    embedded.logits(embeddings[None])[0, 1].backward()
    assert embedded.offsets == [(0, 1), (2, 5), (7, 13)]
    assert (embeddings.grad.norm(dim=1) > 0).all()


def test_word_vectors_are_what_the_network_reads(untrained):
    known, unknown = untrained.word_vectors(["stared", "zzyzx"], [])
    np.testing.assert_array_equal(known, untrained.embed("stared").embeddings[0, : len(known)])
    assert np.isnan(unknown).all()


def test_only_the_character_model_tells_unknown_words_apart(untrained):
    first, second = untrained.probabilities(["a man starred", "a man qqq"])
    assert np.allclose(first, second, atol=1e-6) != bool(untrained.network.design.character_filters)


def test_both_directions_end_as_in_torchs_packed_bidirectional_lstm():
    torch.manual_seed(0)
    ours, theirs = Recurrence(5, narrow("cnn-rnn-char")), torch.nn.LSTM(5, 16, bidirectional=True, batch_first=True)
    forwards, backwards = (direction.state_dict() for direction in ours.directions)
    theirs.load_state_dict(forwards | {f"{name}_reverse": weight for name, weight in backwards.items()})
    sequences, lengths = torch.randn(3, 7, 5), torch.tensor([7, 4, 1])
    _, (final, _) = theirs(pack_padded_sequence(sequences, lengths, batch_first=True))
    torch.testing.assert_close(ours(sequences, lengths)[range(3), lengths - 1], torch.cat(list(final), dim=1))


def test_a_resumed_run_ends_with_the_same_weights(quick, tmp_path):
    def interrupt(message):
        if message.startswith("Epoch 2"):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        trained("cnn-rnn-char", epochs=4, resume_in=tmp_path, note=interrupt)
    notes = []
    resumed = trained("cnn-rnn-char", epochs=4, resume_in=tmp_path, note=notes.append)
    assert [note.split(":")[0] for note in notes] == ["Resuming after epoch 2.", "Epoch 3", "Epoch 4"]
    assert resumed[WEIGHTS] == trained("cnn-rnn-char", epochs=4)[WEIGHTS]


def test_training_stops_early_and_keeps_the_best_epoch(quick):
    contrary, notes = REPORTS.assign(**{f"tag_{form}": ~REPORTS[f"tag_{form}"] for form in PAPER_FORMS}), []
    model = loaded(trained("cnn", dev=contrary, note=notes.append))
    assert len(notes) == model.settings.details["best_epoch"] + training.PATIENCE < training.MAX_EPOCHS
    lowest = min(float(note.split()[4].rstrip(",")) for note in notes)
    assert -np.log(np.abs(model.probabilities(STORIES) - TRUTH)).mean() == pytest.approx(lowest, abs=1e-4)


def test_an_unknown_tag_teaches_nothing(quick):
    partly = REPORTS.assign(tag_ogling=None)
    first, later = (loaded(trained("cnn", partly, partly, epochs=epochs)).network.output.weight for epochs in (1, 3))
    assert (first != later).any(dim=1).tolist() == [True, False, True]


def test_a_vocabulary_counts_different_stories_only():
    stories = [["bus", "zed"]] * 5 + [["bus", "stop"], ["the", "bus", "stop", "zed", "zed"]]
    assert list(Vocabulary.from_stories(stories, min_stories=3).words) == ["bus"]


def test_one_long_story_does_not_widen_the_others():
    stories = [["word"] * length for length in (3, POSITIONS_AT_ONCE + 1, 0, 2)]
    assert list(similar_lengths(stories, range(4))) == [[2, 3, 0], [1]]


def test_damaged_weights_are_reported_in_one_sentence(quick, tmp_path):
    write_model(trained("cnn", epochs=1), tmp_path)
    (tmp_path / WEIGHTS).write_bytes(b"cut short")
    with pytest.raises(SafeCityError, match="damaged"):
        load_model(tmp_path)
