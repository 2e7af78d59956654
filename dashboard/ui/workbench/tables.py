"""Tables of scores on screen, with a way to save their numbers as CSV or LaTeX."""

import pandas as pd

from safecity.analysis.diagnostics.score_tables import MEASURE_NAMES
from safecity.exports.latex import to_latex
from safecity.models.evaluation.metrics import Estimate
from safecity.phrases import opening
from ui import state
from ui.components import outputs, text
from ui.components.custom import component

_BUTTONS = (
    '<div><button aria-expanded="false"></button><span hidden>'
    '<button value="csv"></button><button value="tex">LaTeX</button></span></div>'
)


def with_intervals(table: pd.DataFrame, name: str = "value", style: str = ".1f") -> "pd.Series[str]":
    """Write a column of shares in per cent, each with any interval, from `low` and `high` or from its own two."""
    ends = ["low", "high"] if "low" in table else [f"{name}_low", f"{name}_high"]
    words = [Estimate(*each).in_words(style) for each in table[[name, *ends]].to_numpy(float)]
    return pd.Series(words, table.index, "str").mask(table[name].isna(), "")


def by_measure(cells: "pd.Series[str]") -> pd.DataFrame:
    """Give each measure a column, in the order in which they come."""
    rows, measures = cells.index.unique(0), cells.index.unique(1)
    return cells.unstack().reindex(index=rows, columns=measures).fillna("").rename(columns=MEASURE_NAMES)


def show(shown: pd.DataFrame, numbers: pd.DataFrame, title: str) -> None:
    """Draw a table that holds no story, its index first, with a way to save the `numbers` behind it."""
    text.table(shown.reset_index().replace({"measure": MEASURE_NAMES}).rename(columns=opening))
    offer_to_save(numbers, title)


def offer_to_save(numbers: pd.DataFrame, title: str) -> None:
    """Draw a way to save a table with its index."""
    name = outputs.file_name(title)
    files = {
        "csv": outputs.numbers_as_csv(numbers.reset_index()),
        "tex": to_latex(numbers, title, f"tab:{name}", categories=state.categories()),
    }
    words = {"opener": "Save the table", "spoken": f"Save the table: {title}", "csv": outputs.AS_CSV}
    component("save", _BUTTONS, "-table")(data={"name": name, "words": words, **files})
