"""A short list beside the reports, such as places or helplines, in any format that reports can come in."""

import pandas as pd

from safecity.reports.reading.formats import open_sheets
from safecity.reports.reading.options import ReadOptions
from safecity.reports.reading.sheets import choose_sheet


def read_small_table(content: bytes, name: str) -> pd.DataFrame:
    """Its cells as text under its headers, indexed by line."""
    return choose_sheet(open_sheets(content, name, None), name, ReadOptions()).whole()
