import json
import subprocess
import sys
from collections import Counter

import pandas as pd
import pytest
from typer.testing import CliRunner

from keyword_reports import PLACES, keyword_reports
from safecity.cli import app
from safecity.errors import SafeCityError
from safecity.models.checkpoint import CARD
from safecity.models.evaluation import behaviour, scorecard
from safecity.models.paper import training
from safecity.models.registry import find_checkpoint, load_model
from safecity.paths import app_root
from safecity.reports.categories import PAPER_FORMS
from safecity.reports.dataset import Dataset
from safecity.reports.table import text_keys
from safecity.research.paper.reproduce import ROWS, reproduce
from safecity.research.paper.reproduction import load_reproduction
from safecity.words import word_keys

SHIPPED_ROWS = {"encoder": {"own": "encoder", "half": "encoder-half"}, "cnn-rnn-char": {"own": "multi-cnn-rnn-char"}}
# The first place of test also stands in train.
PARTS = {"train": PLACES[:6], "dev": PLACES[6:9], "test": PLACES[:1] + PLACES[9:]}
INVENTED = Dataset("", "corpus", pd.concat(keyword_reports(places, split=name) for name, places in PARTS.items()))


def shipped_row(name):
    return next(row for row in load_reproduction().rows if row.name == name)


def test_rows_are_scored_on_test_and_gathered_in_the_tables_order(tmp_path):
    output = tmp_path / "results.json"
    reproduce(INVENTED, output, ["always-no"])
    results = reproduce(INVENTED, output, ["single-logistic"])
    logistic, always_no = results.rows
    assert load_reproduction(output) == results
    assert (results.stories, results.unseen_stories) == (32, 24)
    assert (always_no.ours["hamming"].value, always_no.ours["exact_match"].value) == (1 / 2, 1 / 8)
    assert logistic.ours["ogling"] == (1, 1, 1)
    assert (logistic.published, always_no.published) == ({"commenting": 0.614, "ogling": 0.78, "groping": 0.691}, {})
    assert (results.table(1), results.table(2)) == ([logistic, always_no], [always_no])
    assert "| Logistic regression | 100.0 | 61.4 | 100.0" in results.markdown(1)


def test_a_single_label_row_is_three_networks_trained_once(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "STEPS_AN_EPOCH", 1)
    monkeypatch.setattr(training, "MAX_EPOCHS", 1)

    def epochs_trained(**options):
        notes = []
        reproduce(INVENTED, tmp_path / "results.json", ["single-rnn"], note=notes.append, **options)
        return sum(note.startswith("Epoch") for note in notes)

    assert [epochs_trained(), epochs_trained(), epochs_trained(retrain=True)] == [3, 0, 3]
    runs = load_reproduction(tmp_path / "results.json").rows[0].runs
    assert [run["thresholds"] for run in runs] == [{label: 0.5} for label in PAPER_FORMS]


def test_mistakes_are_refused_before_anything_is_trained_or_overwritten(tmp_path, private_home):
    other = tmp_path / "other.json"
    other.write_text('{"mine": 1}')
    for output, rows, message in [
        (tmp_path / "results.json", ["single-bert"], "no row 'single-bert'"),
        (tmp_path / "nowhere" / "results.json", [], "no folder"),
        (other, [], "not a results file"),
    ]:
        with pytest.raises(SafeCityError, match=message):
            reproduce(INVENTED, output, rows)
    assert other.read_text() == '{"mine": 1}'
    assert not private_home.exists()


def test_the_command_writes_to_the_data_folder(corpus_folder, private_home, monkeypatch):
    monkeypatch.setenv("SAFECITY_CORPUS", str(corpus_folder))
    result = CliRunner().invoke(app, ["reproduce", "--row", "always-no"])
    assert '| Always "no" | 31.7 (' in result.stdout
    assert load_reproduction(private_home / "reproduce" / "results.json").rows[0].ours == shipped_row("always-no").ours


def test_the_shipped_results_hold_every_row_and_open_without_torch():
    script = (
        "import sys, safecity.research.paper.reproduction as r; print(*(x.name for x in r.load_reproduction().rows)); "
    )
    script += "sys.exit('torch' in sys.modules)"
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert run.stdout.split() == list(ROWS)


def test_the_docs_show_the_shipped_results():
    page = (app_root() / "docs" / "results.md").read_text("utf-8")
    assert load_reproduction().markdown(1) in page
    assert load_reproduction().markdown(2) in page


@pytest.mark.parametrize(("model", "rows"), SHIPPED_ROWS.items())
def test_the_results_are_of_the_checkpoints_as_shipped(model, rows):
    digests = {run["digest"] for row in rows.values() for run in shipped_row(row).runs}
    assert digests == {find_checkpoint(model).digest}, "the checkpoint changed; see the end of docs/results.md"


@pytest.mark.parametrize(("model", "rows"), SHIPPED_ROWS.items())
def test_the_results_match_what_evaluate_gives(model, rows, corpus_folder, monkeypatch):
    monkeypatch.setenv("SAFECITY_CORPUS", str(corpus_folder))
    # The results hold neither, and each takes as long as the labels.
    monkeypatch.setattr(scorecard, "score_spans", lambda *_: {})
    monkeypatch.setattr(behaviour, "SUITES", {})
    printed = json.loads(CliRunner().invoke(app, ["evaluate", "--model", model, "--json"]).stdout)["paper_forms"]
    for thresholds, row in rows.items():
        for stories, kept in (("all", shipped_row(row).ours), ("unseen", shipped_row(row).unseen)):
            scores = printed[thresholds][stories]
            scores |= {label: figures["accuracy"] for label, figures in scores["forms"].items()}
            for measure, estimate in kept.items():
                # Another processor may round a story or two across the threshold.
                assert scores[measure] == pytest.approx(list(estimate), abs=0.0015), (row, stories, measure)


def test_the_shipped_character_model_is_small_and_carries_the_corpus_terms():
    folder = find_checkpoint("cnn-rnn-char").folder
    assert sum(path.stat().st_size for path in folder.iterdir()) < 20_000_000
    assert "research only" in (folder / CARD).read_text("utf-8")


def test_every_shipped_word_stands_in_five_different_training_stories(corpus):
    texts = corpus.reports.loc[corpus.reports["split"] == "train", "text"]
    stories = Counter(word for text in texts.groupby(text_keys(texts)).last() for word in set(word_keys(text)))
    assert min(stories[word] for word in load_model("cnn-rnn-char").network.vocabulary.words) >= 5
