"""Making a reports table, reading its tags, and hashing its contents."""

import hashlib
import re
import unicodedata
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from safecity.errors import SafeCityError
from safecity.reports import columns as col
from safecity.reports.categories import Categories
from safecity.reports.circumstances import CIRCUMSTANCES

_ASCII_SIGNS = bytes(code for code in range(128) if not chr(code).isalnum())


def new_table(columns: Mapping[str, Any] | pd.DataFrame) -> pd.DataFrame:
    """Make a reports table from the columns that a source has. Raises `SafeCityError` with all faults at once.

    Its categories are those that it is given a `tag_<category>` column for.
    """
    given = pd.DataFrame(columns).reset_index(drop=True)
    dtypes = col.SOURCE.dtypes_for(given.columns)
    faults = [f"'{name}' is not a known column" for name in given if name not in dtypes]
    faults += [f"'{name}' is missing" for name in (col.ID, col.TEXT) if name not in given]
    last = [*col.tag.each(categories_in(given)), *col.ANNOTATED.values(), *col.extra.each(col.extra.names(given))]
    table = {}
    for name in [*(name for name in dtypes if name not in last), *last]:
        column = given[name] if name in given else pd.Series(None, index=given.index, dtype=object)
        try:
            typed = column.astype(pd.api.types.pandas_dtype(dtypes[name]))
        except (TypeError, ValueError):
            faults.append(f"'{name}' does not hold {dtypes[name]} values")
        else:
            table[name] = typed.fillna("") if dtypes[name] == "str" else typed
    if col.ID in given and given[col.ID].duplicated().any():
        faults.append("'id' has repeats")
    if faults:
        raise SafeCityError(f"This is not a reports table: {'; '.join(faults)}.")
    return pd.DataFrame(table)


def categories_in(reports: pd.DataFrame) -> Categories:
    """Give the categories for which a table has tags."""
    return Categories.named(col.tag.names(reports))


def tags_of(reports: pd.DataFrame, category: str) -> "pd.Series[bool]":
    """Give each report's tag for a category: yes, no, or missing, as it is throughout where the table has none."""
    name = col.tag(category)
    return reports[name] if name in reports else pd.Series(pd.NA, reports.index, "boolean", name)


def class_tags(reports: pd.DataFrame, name: str) -> NDArray[np.bool_]:
    """Give one circumstance's tags as stories x classes. A story may have several, or none if not annotated."""
    classes = CIRCUMSTANCES[name].classes
    codes, cells = pd.factorize(reports[col.ANNOTATED[name]])
    flags = [[option in cell.split("|") for option in classes] for cell in cells]
    return np.array(flags, bool).reshape(len(cells), len(classes))[codes]


def digest(values: "pd.DataFrame | pd.Series[Any]") -> str:
    """Hash a table or a column, row order included."""
    return hashlib.sha256(pd.util.hash_pandas_object(values, index=False).to_numpy().tobytes()).hexdigest()[:32]


def text_keys(texts: "pd.Series[str]") -> "pd.Series[str]":
    """Reduce texts to their letters and digits, so that case and punctuation do not tell them apart."""
    texts = texts.astype("str").fillna("").str.lower()
    # Most texts are plain ASCII, whose bytes are sifted several times faster than a pattern is matched.
    keys = [text.encode().translate(None, _ASCII_SIGNS).decode() for text in texts.tolist()]
    characters = set("".join(key for key in keys if not key.isascii()))
    if signs := "".join(each for each in characters if unicodedata.category(each)[0] not in "LMN"):
        other_signs = re.compile(f"[{signs}]+")
        keys = [key if key.isascii() else other_signs.sub("", key) for key in keys]
    return pd.Series(keys, texts.index, "str", texts.name)
