"""Buttons that print or save what is on screen.

Files reach the browser with the page. Streamlit's own download button fetches them afterwards, and fails if a progress
bar has drawn the page again meanwhile.
"""

import zlib
from base64 import b64encode
from collections.abc import Callable

import pandas as pd

from safecity.exports.spreadsheet import to_csv
from safecity.messages import msg
from safecity.words import word_keys
from ui import events, state
from ui.components import text
from ui.components.custom import component
from ui.translation import say

AS_CSV = msg("Numbers as CSV")
_TABLE_BUTTONS = (
    '<div><button aria-expanded="false"></button><span hidden>'
    '<button value="csv"></button><button value="tex">LaTeX</button></span></div>'
)


def file_name(title: str) -> str:
    """Name a file after a title, without its ending."""
    return "-".join(word_keys(title))[:60]


def numbers_as_csv(numbers: pd.DataFrame) -> str:
    """Write a table without its index, to six decimals."""
    numbers = numbers.copy()
    for name, values in numbers.select_dtypes("float").items():
        # Only a tiny number, such as a p-value, needs more.
        numbers[name] = values.round(6).where(values.abs() >= 1e-4, values)
    return to_csv(numbers).decode()


def figures(shown: pd.DataFrame, numbers: pd.DataFrame, title: str) -> None:
    """Draw a table of scores, which holds no story, with a way to save the `numbers` behind it."""
    text.table(shown)
    offer_table(numbers, title)


def offer_table(numbers: pd.DataFrame, title: str) -> None:
    """Draw a way to save a table with its index, as CSV or as LaTeX."""
    from safecity.exports.latex import to_latex  # it brings scikit-learn, which Home does without

    name = file_name(title)
    files = {"csv": numbers_as_csv(numbers.reset_index()), "tex": to_latex(numbers, title, f"tab:{name}")}
    # Only the pages that study the model have such tables, and they are in English.
    words = {"opener": "Save the table", "spoken": f"Save the table: {title}", "csv": AS_CSV}
    component("save", _TABLE_BUTTONS, "-table")(data={"name": name, "words": words, **files})


def download(label: str, make: Callable[[], bytes], name: str, help: str = "") -> None:
    """Draw a button that saves a file of this `name`, which is made when the button is pressed."""
    key = f"download-{zlib.crc32(name.encode())}"
    made = state.during_visit("downloads", dict[str, dict[str, str]])

    def answer(request: str) -> None:
        made[key] = {} if request == "saved" else {"request": request, "content": b64encode(make()).decode()}

    data = {"label": say(label), "name": name, "help": say(help), **made.get(key, {})}
    component("download", "<button></button>")(key=key, data=data, on_request_change=lambda: None, width="content")
    events.listen(key, answer, is_action=True, read=lambda value: value.get("request"))


def print_button(label: str, html: str) -> None:
    """Draw a button that prints a page of HTML."""
    component("print", "<button></button>")(key=label, data={"label": say(label), "html": html}, width="content")
