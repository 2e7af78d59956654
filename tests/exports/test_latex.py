import re
import shutil
import subprocess
from dataclasses import replace

import pandas as pd
import pytest

from safecity import to_latex
from safecity.reports.categories import Categories

AWKWARD = [r"\input{x} 50% a_b #1 $ ^ ~ & {", "[first]", "*", "José ¿ñ? → “ß”", "बस 🚌 \x00\u202e", "two\n\nlines " * 9]
SCORES = pd.DataFrame(
    {"value": [0.8251, 0.5], "low": [0.8, 0.4], "high": [0.85, 0.6], "best": [True, False]},
    pd.MultiIndex.from_product([["my_model", "other"], ["macro_f1"]], names=["model", "measure"]),
)


def test_a_model_has_a_row_and_the_best_is_bold():
    lines = to_latex(SCORES, "100% ours", "tab:a b").splitlines()
    assert r"Model & Macro-F1 \\" in lines
    assert r"my\_model & \textbf{82.5} {\scriptsize[80.0, 85.0]} \\" in lines
    assert r"other & 50.0 {\scriptsize[40.0, 60.0]} \\" in lines
    assert lines[3].startswith(r"\caption{100\% ours. Scores") and lines[3].endswith(r"\label{tab:ab}")


def test_a_wide_table_keeps_every_column_and_names_the_rows_in_each_part():
    written = to_latex(pd.DataFrame({f"column {n}": [1000 + n] for n in range(30)}, ["the row"]), "Wide", "tab:wide")
    assert written.count("the row") == written.count(r"\begin{table") > 1 == written.count(r"\label")
    assert re.findall(r"\b10\d\d\b", written) == [str(1000 + n) for n in range(30)]


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
@pytest.mark.parametrize("options", ["10pt", "12pt", "twocolumn"])
def test_wide_and_wordy_tables_fit_the_page(tmp_path, options):
    def scores(*measures):
        rows = pd.MultiIndex.from_product([["RoBERTa-large (ours)", "SVM"], measures], names=["model", "measure"])
        return pd.DataFrame({"value": 0.888, "low": 0.777, "high": 0.999, "best": True}, rows)

    counts = pd.DataFrame({f"false_alarms_elsewhere_{n}": [12345] for n in range(14)}, ["Word: bus"])
    stories = pd.DataFrame(dict.fromkeys(["before", "after", "why"], ["He followed me all the way home. " * 4] * 30))
    tables = [*(scores(*[f"measure {n}" for n in range(count)]) for count in (1, 3, 4, 12)), counts, stories]
    body = "".join(rf"{to_latex(table, 'Ours')}\clearpage " for table in tables)
    (tmp_path / "paper.tex").write_text(
        rf"\documentclass[{options}]{{article}}\begin{{document}}{body}\end{{document}}"
    )
    done = subprocess.run(["pdflatex", "-interaction=nonstopmode", "paper"], cwd=tmp_path, capture_output=True)
    assert done.returncode == 0
    assert re.findall(rb"Overfull.*|Float too large.*", done.stdout) == []


def test_the_macro_average_stands_in_the_column_of_f1():
    rows = pd.MultiIndex.from_tuples([("(all)", "macro_f1"), ("threat", "f1")], names=["label", "measure"])
    written = to_latex(SCORES.drop(columns="best").set_axis(rows))
    assert r"Label & F1 \\" in written and "(all) & 82.5" in written and "macro average" in written


def test_a_label_is_printed_as_on_the_page():
    rows = pd.MultiIndex.from_product([["phone_calls", "LABEL_0"], ["f1"]], names=["label", "measure"])
    scores = SCORES.drop(columns="best").set_axis(rows)
    assert "\nPhone calls & 82.5" in to_latex(scores) and "\nLABEL\\_0 & 50.0" in to_latex(scores)
    renamed = Categories(phone_calls=replace(Categories()["phone_calls"], label="Nuisance calls"))
    assert "\nNuisance calls & 82.5" in to_latex(scores, categories=renamed)
    confusion = pd.DataFrame([[3]], pd.Index(["phone_calls"], name="tag"), pd.Index(["phone_calls"], name="answer"))
    assert to_latex(confusion, categories=renamed).count("Nuisance") == 2


def test_an_interval_of_no_width_is_left_out():
    assert r"other & 100.0 \\" in to_latex(SCORES.assign(value=1.0, low=1.0, high=1.0))


def test_a_cell_cannot_be_a_command():
    assert r"\textbackslash{}input\{x\} 50\%" in to_latex(pd.DataFrame({"text": AWKWARD}))


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_awkward_long_and_empty_tables_compile_with_no_package(tmp_path):
    awkward = pd.DataFrame(dict.fromkeys(AWKWARD[:2], AWKWARD) | {"n": -1, "p": 1e-9, "x": None}, AWKWARD)
    tables = [SCORES, awkward, awkward[:0], pd.DataFrame({"n": range(3000)}), pd.DataFrame()]
    body = "".join(to_latex(table, " ".join(AWKWARD), AWKWARD[0]) for table in tables)
    (tmp_path / "paper.tex").write_text(rf"\documentclass{{article}}\begin{{document}}{body}\end{{document}}", "utf-8")
    done = subprocess.run(
        ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "paper"], cwd=tmp_path, capture_output=True
    )
    assert done.returncode == 0, done.stdout[-800:]
