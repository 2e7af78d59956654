"""What the user is told of a file as a whole. The notes quote its headers, so show them as plain text."""

import re
from collections.abc import Iterator

from safecity.messages import Message, msg
from safecity.phrases import quoted, report_count
from safecity.reports.reading.first_pass import FileFacts
from safecity.reports.reading.lexicon.matching import is_just, says
from safecity.reports.reading.options import Layout


def notes_on(layout: Layout, facts: FileFacts, made_local: int, zone: str) -> Iterator[Message]:
    """Yield the notes on a file. `made_local` times were moved to the `zone`, or each to its point's."""
    platform = facts.grid.platform.name
    parents = facts.grid.sheet.parents
    encoding = facts.grid.sheet.encoding
    if platform:
        yield msg("The columns look like an export of {platform}.", platform=platform)
    if people := facts.reporters.numbers.nunique():
        yield msg("Reporters are told apart ({number} in all), so that a brief counts people.", number=people)
    for header, values in facts.unmatched.items():
        if values:
            yield msg("No row has {values} under '{column}'.", values=quoted(sorted(values)), column=header)
    if not layout.of("latitude", "point") and (grid := [each for each in layout.headers if says("projected", each)]):
        yield msg("The metres under {columns} cannot be mapped. Export latitude and longitude.", columns=quoted(grid))
    unnumbered = {re.sub(r"\d", "", each) for each in layout.of("text")}
    if further := [each for each in layout.story_rivals if re.sub(r"\d", "", each) in unnumbered]:
        yield msg("To count the incidents under {columns} too, give each a row of its own.", columns=quoted(further))
    if parents:
        yield msg(
            "Each row of '{sheet}' is a report, with more answers from {others}.",
            sheet=layout.sheet,
            others=quoted(parents),
        )
    if others := [sheet for sheet in layout.sheets if sheet not in (layout.sheet, *parents)]:
        yield msg("Read sheet '{sheet}', and not {others}.", sheet=layout.sheet, others=quoted(others))
    if encoding and not encoding.lower().startswith("utf"):
        yield msg("The text was read as {encoding}. If letters look wrong, choose another encoding.", encoding=encoding)
    date = next(reversed(layout.of("date")), "")
    if layout.made_columns:
        yield msg(
            "Dates come from '{column}'. A time that only says when the report was made is not used.", column=date
        )
    elif is_just("timestamp", date):
        yield msg(
            "Dates come from '{column}', which may say when a report was made, not when it happened.", column=date
        )
    if made_local and zone:
        yield msg("Times in UTC were made local to {zone}, in {reports}.", zone=zone, reports=report_count(made_local))
    elif made_local:
        yield msg("Times in UTC were made local to each point, in {reports}.", reports=report_count(made_local))
