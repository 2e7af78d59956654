"""The brief from the command line."""

from dataclasses import replace
from datetime import date, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from safecity.cli.console import ModelName, Output, note, open_output
from safecity.cli.files import Reports, reads_file
from safecity.cli.kept import KeptDataset
from safecity.cli.questions import Answers, question_lines
from safecity.cli.selection import open_selection
from safecity.errors import SafeCityError
from safecity.paths import atomic_write
from safecity.phrases import quoted

if TYPE_CHECKING:
    from safecity.geography.areas import Area
    from safecity.sharing.cover import Request
    from safecity.sharing.disclosure import Disclosure

_COVERS, _SAYS, _OWN = "Which reports", "What it says", "Your own words"


def _option(text: str, panel: str, metavar: str | None = None, *names: str, **more: Any) -> Any:
    return typer.Option(*names, help=text, metavar=metavar, rich_help_panel=panel, show_default=False, **more)


def _month(text: str) -> Any:
    return _option(text, _COVERS, "YYYY-MM", formats=["%Y-%m", "%Y-%m-%d"])


@reads_file
def brief(
    file: Reports,
    output: Output = None,
    csv: Annotated[Path | None, typer.Option(help="Also write the same figures as CSV.")] = None,
    geojson: Annotated[Path | None, typer.Option(help="Also write the same areas as GeoJSON.")] = None,
    images: Annotated[
        Path | None, typer.Option(help="Also write the map and charts as pictures.", metavar="FOLDER")
    ] = None,
    draft: Annotated[bool, typer.Option("--draft", help="Mark it as a draft, and do not save it as issued.")] = False,
    title: Annotated[str, _option("Your title.", _OWN)] = "",
    organisation: Annotated[str, _option("Your organisation's name.", _OWN)] = "",
    own_note: Annotated[str, _option("A paragraph of your own, printed as it is.", _OWN, None, "--note")] = "",
    request: Annotated[
        list[str] | None, _option("Ask this, in place of the suggestions.", _OWN, "WHO|WHAT|DATE")
    ] = None,
    verified: Annotated[Literal["none", "some", "all"] | None, _option("How many reports you checked.", _OWN)] = None,
    approve: Annotated[list[str] | None, _option("Print this name, which reporters typed.", _OWN, "NAME")] = None,
    language: Annotated[str, _option("en, ar, es or hi, or a .po file of your own.", _OWN, "CODE")] = "en",
    city: Annotated[str | None, _option("Only this city.", _COVERS)] = None,
    areas: Annotated[Path | None, _option("GeoJSON polygons, such as wards, for --area.", _COVERS, "FILE")] = None,
    area: Annotated[str | None, _option("Only this one of --areas, or of a dataset's own.", _COVERS, "NAME")] = None,
    category: Annotated[
        list[str] | None, _option("Only this category, such as groping.", _COVERS, None, "--form")
    ] = None,
    since: Annotated[datetime | None, _month("From the start of this month.")] = None,
    until: Annotated[datetime | None, _month("To the end of this month.")] = None,
    public: Annotated[
        bool, _option("The file takes only reports from public places.", _COVERS, None, "--public")
    ] = False,
    places: Annotated[int | None, _option("How many places to list: 7, unless you say.", _SAYS, min=3, max=10)] = None,
    chart: Annotated[list[str] | None, _option("Chart one of the file's own columns.", _SAYS, "HEADER")] = None,
    no_predictions: Annotated[bool, _option("Count tags only.", _SAYS, None, "--no-predictions")] = False,
    trends: Annotated[bool, _option("Say where a place's share rose or fell.", _SAYS, None, "--trends")] = False,
    minimum: Annotated[int, _option("The fewest people behind any count: 5, or more.", _SAYS, min=5)] = 5,
    answers: Answers = None,
    model: ModelName = "encoder",
) -> None:
    """Write a two-page HTML brief that is safe to hand over: aggregates only, with small counts withheld."""
    from safecity.analysis.places.atlas import Atlas
    from safecity.reports import columns as col
    from safecity.reports.dataset import Edits
    from safecity.sharing import cautions
    from safecity.sharing.aggregates import brief_csv, brief_geojson
    from safecity.sharing.brief import brief_html, issuing
    from safecity.sharing.contents import MOST_COLUMNS, Contents
    from safecity.sharing.cover import Cover, brief_key
    from safecity.sharing.disclosure import disclose
    from safecity.sharing.images import pictures
    from safecity.sharing.language import named_language
    from safecity.sharing.private import WHOLE_FILE
    from safecity.sharing.series import Series

    requests = request and tuple(map(_read_request, request))
    given = {"title": title, "organisation": organisation, "note": own_note, "verified": verified, "requests": requests}
    own: dict[str, Any] = {name: value for name, value in given.items() if value}
    Cover(**own)  # its faults are told before the slow part
    words = named_language(language)
    if output and output.suffix.lower() in (".pdf", ".csv", ".geojson", ".json", ".docx", ".xlsx"):
        raise SafeCityError("-o writes HTML, which a browser prints to PDF; --csv and --geojson write the figures.")
    if draft and (csv or geojson or images):
        raise SafeCityError("A draft is the HTML alone, since figures and pictures cannot be marked as one.")
    if images and images.exists() and not images.is_dir():
        raise SafeCityError(f"--images takes a folder, and {images} is a file.")
    chosen = _area(file, areas, area, (output, csv, geojson))
    session, view, inputs = open_selection(file, model, city, category, since, until, answers)
    atlas, filters = Atlas(view.counted, session.edits, session.streets), inputs["filters"]
    filters, edits = replace(filters, area=chosen), file.session.edits if isinstance(file, KeptDataset) else Edits()
    if set(chart or ()) - set(headers := col.extra.names(view.table)) or len(chart or ()) > MOST_COLUMNS:
        raise SafeCityError(
            f"--chart takes up to {MOST_COLUMNS} columns that --keep names: now {quoted(headers) or 'none'}."
        )
    ground = chosen.name if chosen else next(iter(filters.values_of(col.CITY)), "")
    cover, saved = replace(Cover.saved(edits.cover, brief_key(ground, filters)), **own), Contents.saved(edits)
    contents = replace(
        saved,
        places=places or saved.places,
        predictions=saved.predictions and not no_predictions,
        trends=saved.trends or trends,
        columns=tuple(chart or saved.columns),
        approved=saved.approved | set(approve or ()),
        public_sources=saved.public_sources | ({WHOLE_FILE} if public else set()),
    )
    series = Series.of(edits.issued, edits.counted_as)
    disclosure = disclose(view, filters, minimum, atlas, cover.asking(contents), series)
    if disclosure.repeats_earlier:
        raise SafeCityError(cautions.about_earlier(disclosure))

    summary = disclosure.summary
    html = brief_html(summary, cover, atlas.streets, words, is_draft=draft)
    # Saved first: a brief that is out but not saved could be subtracted from the next.
    if isinstance(file, KeptDataset) and summary.reports and not draft:
        for kind, changes in issuing(series, disclosure, cover, words, html).items():
            file.session.edit(kind, changes)
    with open_output(output) as stream:
        stream.write(html)
    for path, write in ((csv, lambda: brief_csv(summary).decode()), (geojson, lambda: brief_geojson(summary))):
        if path:
            with open_output(path) as stream:
                stream.write(write())
    if images:
        images.mkdir(parents=True, exist_ok=True)
        for name, content in pictures(summary, cover, atlas.streets, words).items():
            with atomic_write(images / name) as scratch:
                scratch.write_bytes(content)
    note(
        "\n".join(
            [*view.summary(), "Withheld from the brief:", *(f"  {line}" for line in cautions.withheld(disclosure))]
        )
    )
    _advise(disclosure, is_saved=isinstance(file, KeptDataset))
    for line in question_lines(view, filters.apply(view.counted)):
        note(line)
    if len(view.cities) > 1 and not (city or area):
        note(f"The brief covers {len(view.cities):,} cities together; choose one with --city.")


def _advise(disclosure: "Disclosure", *, is_saved: bool) -> None:
    from shlex import quote

    from safecity.sharing import cautions

    if disclosure.unapproved:
        note("Reporters may have typed these names. To print one that is no person's and no home's, add its option:")
    for typed in disclosure.unapproved:
        note(f"  --approve {quote(typed.name)}   {cautions.about_name(typed)}.")
    if sentence := cautions.reviews_needed(disclosure):
        whole_file = ", or add --public if the file takes only reports from public places"
        note(f"{sentence} Review them in the app{whole_file * (not disclosure.summary.contents.public_sources)}.")
    if sentence := cautions.about_earlier(disclosure):
        note(sentence)
    if month := cautions.fresh_start(disclosure):
        note(f"With --since {month:%Y-%m} it would overlap no earlier brief.")
    if not is_saved:
        note("Two briefs from a FILE can be subtracted from each other. Those of a kept --dataset cannot.")


def _read_request(typed: str) -> "Request":
    from safecity.sharing.cover import Request

    to, action, by = [*(part.strip() for part in typed.split("|", 2)), "", ""][:3]
    try:
        return Request(to, action, date.fromisoformat(by) if by else None)
    except ValueError as error:
        raise SafeCityError(
            "--request takes WHO|WHAT|DATE, such as 'The police|Patrol the bridge|2027-03-31'."
        ) from error


def _area(file: Reports, path: Path | None, name: str | None, outputs: tuple[Path | None, ...]) -> "Area | None":
    from safecity.geography.areas import kept_areas, read_areas
    from safecity.sharing.scope import check_area

    if not (path or name):
        return None
    if path and path.resolve() in [output.resolve() for output in outputs if output]:
        raise SafeCityError(f"{path} is the file of areas; write to another.")
    own = kept_areas(file.session.edits.areas) if isinstance(file, KeptDataset) else []
    offered = read_areas(path.read_bytes()).named_by() if path else own
    for each in offered:
        if each.name.casefold() == (name or "").strip().casefold():
            check_area(each)
            return each
    names = quoted(each.name for each in offered[:12]) + ", and more" * (len(offered) > 12)
    raise SafeCityError(f"--area takes one of: {names}." if offered else "--area needs a file of --areas.")


def brief_language(code: Annotated[str, typer.Argument(help="Such as sw for Swahili.")], output: Output = None) -> None:
    """Write the brief's words as a .po file to translate, for `brief --language FILE`."""
    from safecity.sharing.catalogues import empty_catalogue

    if output and output.exists():
        raise SafeCityError(f"{output} is there already, and may hold a translation; name a new file.")
    content = empty_catalogue(code).decode()
    with open_output(output) as stream:
        stream.write(content)
