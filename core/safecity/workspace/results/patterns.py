"""Circumstances and recurring patterns."""

import pandas as pd

from safecity.analysis.patterns.contrasts import compare_categories
from safecity.analysis.patterns.descriptions import find_descriptions
from safecity.analysis.patterns.plates import PlateLead, find_plates, plate_leads
from safecity.analysis.patterns.recurring import Pattern, find_patterns
from safecity.analysis.places.atlas import Atlas
from safecity.analysis.view import View
from safecity.workspace.cache import result
from safecity.workspace.results.data import selected, texts, view
from safecity.workspace.results.places import atlas


@result(view, selected)
def contrasts(seen: View, rows: pd.DataFrame) -> pd.DataFrame:
    """Set each category's circumstances against the others'."""
    return compare_categories(rows, seen.categories)


@result(view, keep=2)
def descriptions(seen: View) -> pd.Series:
    """Read how each counted story describes its harasser."""
    return find_descriptions(seen.counted)


@result(view, selected, atlas, descriptions)
def recurring(seen: View, rows: pd.DataFrame, known: Atlas, described: pd.Series) -> list[Pattern]:
    """Find the recurring patterns among the selected reports."""
    return find_patterns(rows, known.places().labels, described, seen.categories.where(lambda each: not each.is_vague))


@result(texts, keep=1)
def _plates(stories: "pd.Series[str]") -> pd.DataFrame:
    return find_plates(stories)


@result(selected, _plates)
def recurring_plates(rows: pd.DataFrame, plates: pd.DataFrame) -> list[PlateLead]:
    """Find the number plates that several of the selected reports name."""
    return plate_leads(rows, plates)
