"""Questions about rows that should perhaps not be counted at all."""

from collections.abc import Iterator
from itertools import compress

from safecity.messages import msg
from safecity.phrases import quoted
from safecity.reports.reading.formats.kml import LAYER
from safecity.reports.reading.lexicon.matching import says
from safecity.reports.reading.questions import Choice, Question
from safecity.reports.reading.roles.sampled import FileColumn
from safecity.reports.reading.values.cells import yes_or_no


def consent_questions(unused: list[FileColumn]) -> Iterator[Question]:
    """Ask about each column in which some reporters may have refused the use of their reports."""
    for column in unused:
        header, label = column.header, column.label
        is_other = any(says(meaning, label) for meaning in ("reach", "further_step", "status.casework"))
        noes = tuple(cell for cell in column.values if yes_or_no(cell.partition(",")[0]) is False)
        if noes and says("consent", label) and not is_other:
            choices = [Choice(msg("No: leave out the rows that say no"), {"leave_out": {header: noes}})]
            choices.append(Choice(msg("Yes: it asks about something else"), {"no_role": (header,)}))
            prompt = msg("Some rows say no under '{column}'. May they be counted?", column=header)
            yield Question(f"consent:{header}", prompt, choices, {header: column.cells})


def layer_questions(columns: list[FileColumn], stories: list[str]) -> Iterator[Question]:
    """Ask about a map's layers in which no pin has a story, such as one of police stations."""
    for layers in (column for column in columns if column.header == LAYER and any(stories)):
        told = set(compress(layers.cells, stories))
        if silent := tuple(layer for layer in layers.values if layer not in told):
            choices = [Choice(msg("No: leave them out"), {"leave_out": {LAYER: silent}})]
            choices.append(Choice(msg("Yes: count them, with no story"), {"storyless": "keep"}))
            prompt = msg(
                "No pin under {layers} has a story. Are those pins reports of harassment?", layers=quoted(silent)
            )
            yield Question("layers", prompt, choices, {LAYER: silent})
