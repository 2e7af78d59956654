"""The brief from the command line."""

from datetime import datetime
from pathlib import Path
from typing import Annotated, Any

import typer

from safecity.cli.console import ModelName, Output, note, open_output
from safecity.cli.files import Reports, reads_file
from safecity.cli.questions import Answers, question_lines
from safecity.cli.selection import open_view
from safecity.errors import SafeCityError


def _month(text: str) -> Any:
    return typer.Option(help=text, formats=["%Y-%m", "%Y-%m-%d"], metavar="YYYY-MM")


@reads_file
def brief(
    file: Reports,
    output: Output = None,
    csv: Annotated[Path | None, typer.Option(help="Also write the same figures as CSV.")] = None,
    geojson: Annotated[Path | None, typer.Option(help="Also write the same areas as GeoJSON.")] = None,
    title: Annotated[str, typer.Option(help="Your title.")] = "",
    organisation: Annotated[str, typer.Option(help="Your organisation's name.")] = "",
    own_note: Annotated[str, typer.Option("--note", help="A paragraph of your own, printed as it is.")] = "",
    city: Annotated[str | None, typer.Option(help="Only this city.")] = None,
    category: Annotated[list[str] | None, typer.Option("--form", help="Only this category, such as groping.")] = None,
    since: Annotated[datetime | None, _month("From the start of this month.")] = None,
    until: Annotated[datetime | None, _month("To the end of this month.")] = None,
    minimum: Annotated[int, typer.Option(min=5, help="The smallest count that may be shown or worked out.")] = 5,
    answers: Answers = None,
    model: ModelName = "encoder",
) -> None:
    """Write a two-page HTML brief that is safe to hand over: aggregates only, with small counts withheld."""
    from safecity.sharing.aggregates import brief_csv, brief_geojson
    from safecity.sharing.brief import Cover, brief_html
    from safecity.sharing.cautions import unapproved, withheld
    from safecity.sharing.disclosure import disclose

    cover = Cover(title, organisation, own_note)
    if output and output.suffix.lower() in (".pdf", ".csv", ".geojson", ".json", ".docx", ".xlsx"):
        raise SafeCityError("-o writes HTML, which a browser prints to PDF; --csv and --geojson write the figures.")
    view, atlas, filters = open_view(file, model, city, category, since, until, answers)
    disclosure = disclose(view, filters, minimum, atlas)

    summary = disclosure.summary
    with open_output(output) as stream:
        stream.write(brief_html(summary, cover, atlas.streets))
    for path, content in ((csv, brief_csv(summary).decode()), (geojson, brief_geojson(summary))):
        if path:
            with open_output(path) as stream:
                stream.write(content)
    note("\n".join([*view.summary(), "Withheld from the brief:", *(f"  {line}" for line in withheld(disclosure))]))
    if disclosure.unapproved:
        note(f"{unapproved(disclosure)} Keep the file, and approve the names in the app under Your data: Categories.")
    for line in question_lines(view, filters.apply(view.counted)):
        note(line)
    if len(view.cities) > 1 and not city:
        note(f"The brief covers {len(view.cities):,} cities together; choose one with --city.")
