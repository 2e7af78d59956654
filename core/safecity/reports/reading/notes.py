"""What the user is told of a file as a whole. The notes quote its headers, so show them as plain text."""

import re
from collections.abc import Iterator, Mapping

import pandas as pd

from safecity.phrases import count, quoted
from safecity.reports.reading.lexicon.matching import is_just, says
from safecity.reports.reading.options import Layout


def notes_on(
    layout: Layout, unmatched: Mapping[str, set[str]], reporters: "pd.Series[int]", made_local: int, zone: str
) -> Iterator[str]:
    """Yield the notes on a file.

    `unmatched` and `reporters` are as in `FileFacts`.
    `made_local` times were moved to the `zone`, or each to its point's.
    """
    if layout.platform:
        yield f"The columns look like an export of {layout.platform}."
    if people := reporters.nunique():
        yield f"Reporters are told apart ({people:,} in all), so that one person cannot meet a brief's minimum alone."
    for header, values in unmatched.items():
        if values:
            yield f"No row has {quoted(sorted(values))} under '{header}', so none was left out for it."
    if not layout.of("latitude", "point") and (grid := [each for each in layout.headers if says("projected", each)]):
        yield f"The metres under {quoted(grid)} cannot be mapped; export the points as latitude and longitude."
    unnumbered = {re.sub(r"\d", "", each) for each in layout.of("text")}
    if further := [each for each in layout.story_rivals if re.sub(r"\d", "", each) in unnumbered]:
        yield f"Each row is one report. To count the incidents under {quoted(further)} too, give each a row of its own."
    if layout.parent_sheets:
        yield f"Each row of '{layout.sheet}' is a report, with more answers from {quoted(layout.parent_sheets)}."
    if others := [sheet for sheet in layout.sheets if sheet not in (layout.sheet, *layout.parent_sheets)]:
        yield f"Read sheet '{layout.sheet}', and not {quoted(others)}."
    if layout.encoding and not layout.encoding.lower().startswith("utf"):
        yield f"The text was read as {layout.encoding}; if letters look wrong, name its encoding."
    for date in layout.of("date")[-1:]:
        if date in layout.made_columns:
            yield f"Dates come from '{date}', which says when a report was made, so its clock time is not used."
        elif layout.made_columns:
            yield f"Dates come from '{date}'; where it is only the moment of reporting, its clock time is not used."
        elif is_just("timestamp", date):
            yield f"Dates come from '{date}', which may say when a report was made and not when it happened."
    if made_local:
        yield f"Times in UTC were made local to {zone or 'each point'}, in {count(made_local)}."
