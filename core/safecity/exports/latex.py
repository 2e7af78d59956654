"""Tables as LaTeX that compiles with no package, and whose cells cannot run as commands."""

import unicodedata
from collections.abc import Iterator
from textwrap import wrap
from typing import Any

import pandas as pd

from safecity.analysis.diagnostics.score_tables import MEASURE_NAMES
from safecity.exports.latex_layout import STYLES, Column, Style, pages, stack
from safecity.models.evaluation.metrics import Estimate
from safecity.phrases import count
from safecity.reports.categories import Categories, name_for

_SIGNS = {sign: f"\\{sign}" for sign in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",  # at the start of a row, these two would be read as part of the line break before it
    "*": "{*}",
    '"': "''",
    "“": "``",
    "”": "''",
    "‘": "`",
    "’": "'",
    "–": "--",
    "—": "---",
    "…": r"\ldots{}",
    "→": r"$\rightarrow$",
    "±": r"$\pm$",
    "ß": r"\ss{}",
    "¿": "?`",
    "¡": "!`",
}
_ACCENTS = dict(zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030c\u0327", "`'^~=u.\"rvc", strict=True))
_RULES = "".join(rf"\providecommand{{\{name}rule}}{{\hline}}" for name in ("top", "mid", "bottom"))
_HEADING_LETTERS = 12
_MOST_WAITING = 8
"""LaTeX stops when too many floats wait for a page."""
_P_VALUES = {"p": "p", "p_holm": "p (Holm)"}
_ESTIMATES = ("value", "rate", "share", "difference")
_CATEGORY_LEVELS = ("label", "tag", "answer")
"""The levels of a study's tables that hold categories' stored names."""


def to_latex(table: pd.DataFrame, caption: str = "", label: str = "", *, categories: Categories | None = None) -> str:
    """Write a table as a LaTeX float, or one too long or wide for a page as several. It has booktabs' rules if loaded.

    A figure and its `low` and `high` share a cell, in per cent. A table of a `value` by something and `measure` gets a
    column for each measure, with the `best` in bold. A letter that pdfLaTeX lacks is printed as its code point there,
    and as itself by XeLaTeX and LuaLaTeX. Rows are named as on the pages: by a dataset's `categories`, else as usual.
    """
    table = _with_labels(pd.DataFrame(table), categories or Categories())
    if is_corrected := "p_holm" in table:
        # In a table that is cut in parts, the uncorrected p-values could be printed without the corrected ones.
        table = table.drop(columns="p", errors="ignore")
    for style in STYLES:
        names, figures = _columns(table, stacked=style.stacked)
        if style.width([*names, *figures]) <= style.page:
            break
    notes = [
        "Scores and rates are per cent, with 95% intervals." * bool(_estimates(table)),
        "The differences' intervals and p-values allow for the number of comparisons." * is_corrected,
        _shared_basis(table),
        "The F1 of all labels is their macro average." * _has_both_f1s(table),
        "Bold: no other is clearly better." * _has_best(table),
    ]
    caption = escaped(" ".join(filter(None, [caption and f"{caption.rstrip('.')}.", *notes])))
    key = "".join(each for each in label if each.isascii() and (each.isalnum() or each in ":-_."))
    parts = [page for band in style.bands(names, figures) for page in pages(band)]
    lines = list(_float(parts[0], style, caption, key))
    for number, part in enumerate(parts[1:], 1):
        lines += [r"\clearpage"] * (number % _MOST_WAITING == 0)
        lines += _float(part, style, f"{caption} (Continued.)".strip(), "")
    return "\n".join(lines)


def escaped(words: object) -> str:
    r"""Make any text stand for itself.

    >>> print(escaped("50% of a_b & José"))
    50\% of a\_b \& Jos\'{e}
    """
    return "".join(map(_letter, unicodedata.normalize("NFC", " ".join(str(words).split()))))


def _letter(letter: str) -> str:
    base, *marks = list(unicodedata.normalize("NFD", letter))
    if letter in _SIGNS or (letter.isascii() and letter.isprintable()):
        return _SIGNS.get(letter, letter)
    if base.isascii() and base.isalpha() and len(marks) == 1 and marks[0] in _ACCENTS:
        return f"\\{_ACCENTS[marks[0]]}{{{base}}}"
    if unicodedata.category(letter)[0] == "C":
        return ""
    return rf"\ifdefined\Umathchar {letter}\else(U+{ord(letter):04X})\fi{{}}"


def _with_labels(table: pd.DataFrame, categories: Categories) -> pd.DataFrame:
    """Put each category's label in place of its stored name. Any other spelling is someone's own, and stays."""

    def worded(name: Any) -> Any:
        return str(categories.label(name)) if isinstance(name, str) and name == name_for(name) else name

    for level in _CATEGORY_LEVELS:
        if level in table.index.names:
            table = table.rename(index=worded, level=level)
        if level in table.columns.names:
            table = table.rename(columns=worded, level=level)
    return table


def _columns(table: pd.DataFrame, *, stacked: bool) -> tuple[list[Column], list[Column]]:
    """Make the columns that name the rows, and those of figures."""
    estimates = _estimates(table)
    is_by_measure = table.index.nlevels == 2 and table.index.names[1] == "measure" and "value" in estimates
    cells = _cells(table, estimates, stacked=stacked)
    if is_by_measure:
        cells = _by_measure(table, cells["value"])
    names = [
        Column.of(_heading(name), map(escaped, own), is_text=True) for name, own in _row_names(cells.index).items()
    ]
    return names, [
        Column.of(_heading(name), own, is_text=not (is_by_measure or pd.api.types.is_numeric_dtype(table[name])))
        for name, own in cells.items()
    ]


def _estimates(table: pd.DataFrame) -> dict[str, tuple[str, str]]:
    """Find the columns of shares that have an interval, each with the two columns of its ends."""
    ends = {name: (f"{name}_low", f"{name}_high") for name in table.columns}
    ends |= {name: ("low", "high") for name in _ESTIMATES if name in table and "low" in table}
    whole = {name: own for name, own in ends.items() if set(own) <= set(table.columns)}
    return {name: own for name, own in whole.items() if not table[name].abs().gt(1).any()}


def _cells(table: pd.DataFrame, estimates: dict[str, tuple[str, str]], *, stacked: bool) -> pd.DataFrame:
    cells = table.drop(columns=[end for ends in estimates.values() for end in ends], errors="ignore")
    cells = pd.DataFrame({name: _column(values) for name, values in cells.items()}, cells.index)
    best = table["best"] if _has_best(table) else pd.Series(False, table.index)
    for name, ends in estimates.items():
        figures = zip(table[[name, *ends]].to_numpy(float), best, strict=True)
        cells[name] = [_with_interval(Estimate(*(100 * own)), bold=bold, stacked=stacked) for own, bold in figures]
    return cells


def _shared_basis(table: pd.DataFrame) -> str:
    """Say what a table of several models rests on, which may be much less than one of them was scored on."""
    if table.empty or not (_has_best(table) and {"stories", "labels"} <= set(table.columns)):
        return ""
    stories, labels = table[["stories", "labels"]].iloc[0]
    return f"All models are scored on the same {count(stories)} and {count(len(labels.split('|')), 'label')}."


def _has_best(table: pd.DataFrame) -> bool:
    return "best" in table and "value" in table and pd.api.types.is_bool_dtype(table["best"])


def _column(values: pd.Series) -> list[str]:
    """Write a column's cells: shares with three decimals, and larger figures with one."""
    if not pd.api.types.is_float_dtype(values):
        return list(map(_cell, values.tolist()))
    places = 1 if values.abs().gt(1).any() else 3
    is_p = values.name in _P_VALUES
    return [
        r"$<$0.001" if is_p and pd.notna(each) and each < 0.001 else _cell(each, places) for each in values.tolist()
    ]


def _cell(value: Any, places: int = 3) -> str:
    if pd.api.types.is_list_like(value):
        return escaped(", ".join(map(str, value)))
    if pd.isna(value):
        return ""
    if pd.api.types.is_bool(value):
        return "yes" if value else "no"
    if pd.api.types.is_float(value):
        return _number(float(value), places)
    return _number(int(value), 0) if pd.api.types.is_integer(value) else escaped(value)


def _number(value: float, places: int) -> str:
    return f"{value:z.{places}f}".replace("-", "$-$")


def _with_interval(estimate: Estimate, *, bold: bool, stacked: bool) -> str:
    if pd.isna(estimate.value):
        return ""
    value, low, high = (_number(each, 1) for each in estimate)
    figure = rf"\textbf{{{value}}}" if bold else value
    if not estimate.has_interval:
        return figure
    interval = rf"{{\scriptsize[{low}, {high}]}}"
    return stack([figure, interval]) if stacked else f"{figure} {interval}"


def _by_measure(table: pd.DataFrame, values: "pd.Series[str]") -> pd.DataFrame:
    rows, measures = (table.index.unique(level) for level in (0, 1))
    cells = values.unstack().reindex(index=rows, columns=measures).fillna("")
    if _has_both_f1s(table):
        macro = cells.pop("macro_f1")
        cells["f1"] = cells["f1"].mask(macro != "", macro)
    if "seeds" in table and table["seeds"].gt(1).any():
        cells.insert(0, "seeds", table["seeds"].groupby(level=0).first().map(_cell))
    return cells


def _has_both_f1s(table: pd.DataFrame) -> bool:
    """Whether some rows have an F1 and the others a macro-F1, which then share a column."""
    if table.index.names[1:] != ["measure"] or "value" not in _estimates(table):
        return False
    rows = [{row for row, measure in table.index if measure == name} for name in ("f1", "macro_f1")]
    return all(rows) and rows[0].isdisjoint(rows[1])


def _row_names(index: pd.Index) -> pd.DataFrame:
    if isinstance(index, pd.RangeIndex) and index.name is None:
        return pd.DataFrame(index=index)
    headers = [name or " " * (at + 1) for at, name in enumerate(index.names)]
    names = pd.DataFrame({header: index.get_level_values(at) for at, header in enumerate(headers)})
    return names.replace({"measure": MEASURE_NAMES}) if "measure" in names else names


def _heading(name: object) -> str:
    words = MEASURE_NAMES.get(str(name)) or _P_VALUES.get(str(name))
    words = words or (str(name)[:1].upper() + str(name)[1:]).replace("_", " ")
    lines = wrap(words, _HEADING_LETTERS, break_long_words=False, break_on_hyphens=False)
    return stack(list(map(escaped, lines))) if len(lines) > 1 else escaped(words)


def _float(columns: list[Column], style: Style, caption: str, key: str) -> Iterator[str]:
    # The starred float spans a page of two columns, and is the same as the plain one on any other.
    environment = "table*" if style.width(columns) > style.column else "table"
    yield from (rf"\begin{{{environment}}}[htbp]", _RULES, rf"\centering{style.commands}")
    if caption or key:
        yield rf"\caption{{{caption}}}" + rf"\label{{{key}}}" * bool(key)
    yield rf"\begin{{tabular}}{{{''.join(each.alignment for each in columns) or 'l'}}}"
    yield from (r"\toprule", " & ".join(each.heading for each in columns) + r" \\", r"\midrule")
    yield from (" & ".join(row) + r" \\" for row in zip(*(each.cells for each in columns), strict=True))
    yield from (r"\bottomrule", r"\end{tabular}", rf"\end{{{environment}}}", "")
