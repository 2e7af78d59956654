import shutil
import subprocess

import pandas as pd
import pytest

from safecity import to_latex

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
