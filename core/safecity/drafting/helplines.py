"""The helplines that stand beside a draft report."""

from pathlib import Path

import pandas as pd

from safecity.errors import SafeCityError
from safecity.messages import ENGLISH, Language, msg, msg_as
from safecity.paths import asset, home
from safecity.phrases import listed
from safecity.reports.reading.formats.sheets import read_small_table

_COLUMNS = ["Country", "Name", "Number"]
_SHIPPED_NAMES = (
    msg_as("a helpline", "Emergency"),
    msg("Women Helpline (not in West Bengal)"),
    msg("National Commission for Women helpline"),
    msg("Child Helpline"),
    msg("Police emergency"),
    msg("National gender-based violence helpline"),
    msg("National Women Commission helpline (Khabar Garaun)"),
)
"""Those in `assets/helplines.csv`, where translators' tools cannot see them."""


def helplines(language: Language = ENGLISH) -> pd.DataFrame:
    """Read the organisation's own `helplines.csv` in the data folder as it is, else the shipped list in a language."""
    if (own := home() / "helplines.csv").is_file():
        return _read(own)
    table = _read(asset("helplines.csv"))
    names = {name: language(name) for name in _SHIPPED_NAMES}
    codes = {name: code for code, name in ENGLISH.locale.territories.items()}
    countries = [language.locale.territories.get(codes[name], name) for name in table["Country"]]
    return table.assign(Country=countries, Name=table["Name"].map(names))


def _read(path: Path) -> pd.DataFrame:
    table = read_small_table(path.read_bytes(), str(path)).rename(columns=str.capitalize)
    if not set(_COLUMNS) <= set(table):
        needed = listed(map(str.lower, _COLUMNS))
        raise SafeCityError(msg("{file} needs the columns {columns}.", file=path, columns=needed))
    return table[_COLUMNS]
