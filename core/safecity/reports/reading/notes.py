"""What the user is told of a file as a whole. The notes quote its headers, so show them as plain text."""

from collections.abc import Iterator, Mapping

import pandas as pd

from safecity.phrases import count, quoted
from safecity.reports.reading.lexicon.matching import is_just
from safecity.reports.reading.options import Layout

_COLUMNS_NAMED = 8
_MANY_ROWS, _LARGE_SHARE = 10, 0.1


def notes_on(
    layout: Layout, unmatched: Mapping[str, set[str]], reporters: "pd.Series[int]", made_local: int, zone: str
) -> Iterator[str]:
    """Yield the notes on a file.

    `unmatched` and `reporters` are as in `FileFacts`.
    `made_local` times were moved to the `zone`, or each to its point's.
    """
    if layout.platform:
        yield f"The columns look like an export of {layout.platform}."
    if layout.personal:
        yield f"Dropped because they may identify people: {quoted(layout.personal)}."
    yield from _on_reporters(layout, reporters)
    used = {*layout.keep, *layout.status_columns, *layout.leave_out}
    if spare := [header for header in layout.keepable if header not in used]:
        yield f"Not used: {quoted(spare[:_COLUMNS_NAMED])}{' and more' * (len(spare) > _COLUMNS_NAMED)}."
    for header, values in unmatched.items():
        if values:
            yield f"No row has {quoted(sorted(values))} under '{header}', so none was left out for it."
    if others := [sheet for sheet in layout.sheets if sheet != layout.sheet]:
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


def _on_reporters(layout: Layout, reporters: "pd.Series[int]") -> Iterator[str]:
    rows = reporters.value_counts()
    if rows.empty:
        return
    yield (
        f"From {quoted(layout.of('reporter'))} only a number for each person is kept ({len(rows):,} in all), "
        "so that one person cannot meet a brief's minimum alone."
    )
    if rows.max() >= max(_MANY_ROWS, _LARGE_SHARE * len(reporters)):
        yield (
            f"One person stands behind {count(rows.max(), 'row')}. If she enters other people's reports, "
            "read the file with no column for the reporter."
        )
