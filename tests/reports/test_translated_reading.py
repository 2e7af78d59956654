"""What is said of a file and its categories can be translated, and her own words are not."""

import sys

import pytest

from safecity.cli import main
from safecity.messages import Language
from safecity.reports.dataset import Edits
from safecity.reports.reading import ReadOptions
from safecity.reports.tagging import Tagging
from safecity.workspace.uploads import read_source
from uploads import csv_bytes

STORY = "A man stared at me and followed me from the bus stop to my home."
SPANISH = Language(
    "es",
    {
        ("", "Sexual invites"): ("Proposiciones sexuales",),
        ("", "Groping"): ("Tocamientos",),
        ("", "Poor lighting"): ("Poca luz",),
        ("a category", "Other"): ("Otra",),
        ("", "Typed answers"): ("Respuestas escritas",),
        ("", "There is no story."): ("No hay relato.",),
        ("a row of a file", "read in part"): ("leída en parte",),
    },
)


def read(rows):
    return read_source(csv_bytes(rows), "ours.csv", ReadOptions()).outcome


def test_only_a_built_in_label_is_translated_however_it_is_spelt():
    tags = ["SEXUAL INVITES", "Touching", "poor lighting", "Other", "my uncle did it to me at home", "Threat"]
    reports = read([["Story", "Category"], *([STORY, tag] for tag in tags)]).reports
    labels = {SPANISH(each.label) for each in Tagging(reports, Edits()).categories().values() if each.is_own}
    assert labels == {"Proposiciones sexuales", "Touching", "Poca luz", "Otra", "Respuestas escritas", "Threat"}


def test_the_rows_are_accounted_for_in_her_language_and_exported_in_english():
    account = read([["Story", "Date"], [STORY, "2024-03-04"], ["", "2024-03-05"]]).account
    assert account.rows(SPANISH).to_numpy().tolist() == [[3, "leída en parte", "No hay relato."]]
    assert account.rows().to_numpy().tolist() == [[3, "read in part", "There is no story."]]
    assert SPANISH(next(account.explanations())).endswith("No hay relato.")


def test_only_a_command_names_the_options_that_answer_a_question(tmp_path, monkeypatch):
    rows = [["Story", "Date"], [STORY, "04/03/2024"]]
    assert "--" not in str(read(rows).questions[0])
    (tmp_path / "ours.csv").write_bytes(csv_bytes(rows))
    monkeypatch.setattr(sys, "argv", ["safecity", "convert", str(tmp_path / "ours.csv")])
    monkeypatch.setattr("signal.signal", lambda *_: None)
    with pytest.raises(SystemExit, match=r"comes first\? Answer with `--date-order day-first` or"):
        main()
