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
from ui.components.custom import component
from ui.translation import say

AS_CSV = msg("Numbers as CSV")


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
