"""The bundled sample: invented reports from invented places, written by a language model."""

from functools import cache

from safecity.messages import msg
from safecity.paths import asset
from safecity.reports.dataset import Dataset
from safecity.reports.reading import read_reports


@cache
def load_sample() -> Dataset:
    """Read the invented sample."""
    return Dataset(msg("Invented sample"), "sample", read_reports(asset("sample.csv"), encoding="utf-8"))
