"""The brief from the command line."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime
from pathlib import Path
from shlex import quote
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from safecity.cli.check_questions import Answers, question_lines
from safecity.cli.console import ModelName, Output, note, open_output, printable, write_output
from safecity.cli.files import Reports, reads_file
from safecity.cli.selection import named_categories, open_selection
from safecity.cli.workspace import KeptDataset
from safecity.errors import SafeCityError
from safecity.phrases import listed, quoted

if TYPE_CHECKING:
    from safecity.geography.areas import Area
    from safecity.messages import Language
    from safecity.sharing.brief import Brief
    from safecity.sharing.cover import Request
    from safecity.workspace.briefs import MadeBrief

_COVERS = "Which reports"
_SAYS = "What it says"
_OWN = "Your own words"
_ALSO = "Other things to take away"
_FINDINGS_OFFERED = 8


def _option(text: str, panel: str, metavar: str | None = None, *names: str, **more: Any) -> Any:
    return typer.Option(*names, help=text, metavar=metavar, rich_help_panel=panel, show_default=False, **more)


def _month(text: str) -> Any:
    return _option(text, _COVERS, "YYYY-MM", formats=["%Y-%m", "%Y-%m-%d"])


@reads_file
def brief(
    file: Reports,
    output: Output = None,
    docx: Annotated[Path | None, _option("A Word file that you can edit.", _ALSO, "FILE")] = None,
    tables: Annotated[Path | None, _option("Figures by year, area and category.", _ALSO, "FILE.xlsx")] = None,
    picture: Annotated[Path | None, _option("One tall picture that reads on a phone.", _ALSO, "FILE.png")] = None,
    images: Annotated[Path | None, _option("The map and charts as pictures.", _ALSO, "FOLDER")] = None,
    csv: Annotated[Path | None, _option("The same figures as CSV.", _ALSO, "FILE")] = None,
    geojson: Annotated[Path | None, _option("The same places as GeoJSON.", _ALSO, "FILE")] = None,
    draft: Annotated[bool, typer.Option("--draft", help="Mark it as a draft, and do not keep it as finished.")] = False,
    title: Annotated[str, _option("Your title.", _OWN)] = "",
    organisation: Annotated[str, _option("Your organisation's name.", _OWN)] = "",
    own_note: Annotated[str, _option("A paragraph of your own, printed as it is.", _OWN, None, "--note")] = "",
    contact: Annotated[str, _option("How to reach you.", _OWN)] = "",
    logo: Annotated[Path | None, _option("Your logo, as a PNG or JPEG.", _OWN, "FILE")] = None,
    request: Annotated[
        list[str] | None, _option("Ask this, in place of the suggestions.", _OWN, "WHO|WHAT|DATE")
    ] = None,
    verified: Annotated[Literal["none", "some", "all"] | None, _option("How many reports you checked.", _OWN)] = None,
    approve: Annotated[list[str] | None, _option("Print these words, which someone typed.", _OWN, "NAME")] = None,
    language: Annotated[
        str | None, _option("A code such as hi, or your own .xlsx, .csv or .po file.", _OWN, "CODE")
    ] = None,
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
    public_form: Annotated[
        list[str] | None, _option("All reports of this category are from public places.", _COVERS, "CATEGORY")
    ] = None,
    public_search: Annotated[
        list[str] | None, _option("All stories with these words are from public places.", _COVERS, "WORDS")
    ] = None,
    audience: Annotated[
        Literal["police", "transport", "council", "campus", "public"] | None,
        _option("Whom it is for.", _SAYS, None, "--for"),
    ] = None,
    finding: Annotated[
        list[str] | None, _option("Lead with this finding; the command lists them.", _SAYS, "KEY")
    ] = None,
    places: Annotated[int | None, _option("How many places to list: 7, unless you say.", _SAYS, min=3, max=10)] = None,
    chart: Annotated[list[str] | None, _option("Chart one of the file's own columns.", _SAYS, "HEADER")] = None,
    no_predictions: Annotated[bool, _option("Count tags only.", _SAYS, None, "--no-predictions")] = False,
    trends: Annotated[bool, _option("Say where a place's share rose or fell.", _SAYS, None, "--trends")] = False,
    minimum: Annotated[int | None, _option("The fewest people behind any count: 5, or more.", _SAYS, min=5)] = None,
    answers: Answers = None,
    model: ModelName = "encoder",
) -> None:
    """Write a two-page HTML brief that is safe to hand over: no story, and no exact count but the total."""
    from safecity.reports import columns as col
    from safecity.reports.reading.limits import read_within_limit
    from safecity.sharing.contents import MOST_COLUMNS
    from safecity.sharing.cover import Cover, read_logo
    from safecity.sharing.private.held_back import Clearance
    from safecity.workspace.briefs import finish, make_brief

    files = {"docx": docx, "tables": tables, "picture": picture, "csv": csv, "geojson": geojson}
    _check_outputs(output, files, images, is_draft=draft)
    cover: dict[str, Any] = {
        "title": title, "organisation": organisation, "note": own_note, "contact": contact, "verified": verified,
        "audience": audience, "logo": logo and read_logo(read_within_limit(logo)),
        "findings": tuple(finding or ()), "requests": tuple(map(_read_request, request or ())),
    }  # fmt: skip
    overrides = {name: value for name, value in cover.items() if value}
    Cover(**overrides)  # its faults are told before the slow part
    words = _language(language) if language else None
    wards, chosen = _areas(file, areas, area)
    session, view, inputs = open_selection(file, model, city, category, since, until, answers)
    if set(chart or ()) - set(headers := col.extra.names(view.table)) or len(chart or ()) > MOST_COLUMNS:
        raise SafeCityError(
            f"--chart takes up to {MOST_COLUMNS} columns that --keep names: now {quoted(headers) or 'none'}."
        )
    cleared = [
        *[Clearance()] * public,
        *(Clearance(category=name) for name in named_categories(view.categories, public_form, "--public-form")),
        *(Clearance(search=each) for each in public_search or () if each.strip()),
    ]
    given = {
        "language": words, "minimum": minimum, "places": places, "trends": trends, "columns": chart,
        "approved": [f"{header}{name}" for name in approve or () for header in ("", *map("{}: ".format, chart or ()))],
        "public_sources": [each.key for each in cleared],
    }  # fmt: skip
    overrides |= {name: value for name, value in given.items() if value}
    overrides |= {"predictions": False} if no_predictions else {}
    inputs |= {"filters": replace(inputs["filters"], area=chosen), "areas": {each.name: each.stored for each in wards}}
    made = make_brief(session, overrides, **inputs)
    if unknown := set(finding or ()) - {each.key for each in made.disclosure.summary.findings}:
        raise SafeCityError(
            f"These reports do not bear out {quoted(sorted(unknown))}; leave out --finding to see a list."
        )

    _write(made.brief, files, images)
    with open_output(output) as stream:
        stream.write(made.brief.draft() if draft else made.brief.html)
    if isinstance(file, KeptDataset) and not draft:
        finish(session, made.brief)
    for line in (*view.summary(), *_advice(made), *question_lines(view, made.disclosure.rows)):
        note(line)
    if len(view.cities) > 1 and not (city or area):
        note(f"The brief covers {len(view.cities):,} cities together; choose one with --city.")


def _check_outputs(page: Path | None, files: dict[str, Path | None], images: Path | None, *, is_draft: bool) -> None:
    if page and page.suffix.lower() in (".pdf", ".csv", ".geojson", ".json", ".docx", ".xlsx", ".png"):
        raise SafeCityError(
            "-o writes HTML, which a browser prints to PDF; --docx, --tables and --csv write other files."
        )
    for option, ending in (("docx", ".docx"), ("tables", ".xlsx"), ("picture", ".png")):
        if (path := files[option]) and path.suffix.lower() != ending:
            raise SafeCityError(f"--{option} takes a file whose name ends in {ending}.")
    if is_draft and (images or any(files.values())):
        raise SafeCityError("A draft is the HTML alone, since other files cannot be marked as one.")
    if images and images.exists() and not images.is_dir():
        raise SafeCityError(f"--images takes a folder, and {images} is a file.")


def _write(brief: "Brief", files: dict[str, Path | None], images: Path | None) -> None:
    makers = {"docx": brief.word_file, "tables": brief.workbook, "picture": brief.tall_picture, "csv": brief.csv}
    makers["geojson"] = lambda: brief.geojson().encode()
    contents = {path: makers[option]() for option, path in files.items() if path}
    if images:
        images.mkdir(parents=True, exist_ok=True)
        contents |= {images / name: content for name, content in brief.pictures().items()}
    for path, content in contents.items():
        write_output(path, content)


def _advice(made: "MadeBrief") -> Iterator[str]:
    from safecity.sharing import cautions

    disclosure, words = made.disclosure, made.brief.words
    yield "Left out of the brief:"
    yield from (f"  {line}" for line in cautions.left_out(disclosure))
    if sentence := cautions.findings_gone(words):
        yield sentence
    if offered := words.picks.offered_findings[: _FINDINGS_OFFERED + len(words.picks.findings)]:
        yield "To choose the findings yourself, add up to five of these options:"
    yield from (f"  --finding {quote(each.key)}   {words.claim(each)}" for each in offered)
    if disclosure.unapproved:
        yield "Someone typed these words. To print those that name no person and no home, add their options:"
    yield from (f"  --approve {quote(typed.name)}   {cautions.about_name(typed)}." for typed in disclosure.unapproved)
    if sentence := cautions.reviews_needed(disclosure):
        yield f"{sentence} Review them in the app, or clear them with --public, --public-form or --public-search."


def _read_request(typed: str) -> "Request":
    from safecity.sharing.cover import Request

    to, action, by = [*(part.strip() for part in typed.split("|", 2)), "", ""][:3]
    try:
        return Request(to, action, date.fromisoformat(by) if by else None)
    except ValueError as error:
        raise SafeCityError(
            "--request takes WHO|WHAT|DATE, such as 'The police|Patrol the bridge|2027-03-31'."
        ) from error


def _areas(file: Reports, path: Path | None, name: str | None) -> "tuple[list[Area], Area | None]":
    """Give the wards by which reports are counted, and the one that the brief is about."""
    from safecity.geography.areas import kept_areas, read_areas
    from safecity.reports.reading.limits import read_within_limit
    from safecity.sharing.private.scope import check_area

    own = kept_areas(file.session.edits.areas) if isinstance(file, KeptDataset) else []
    offered = read_areas(read_within_limit(path)).named_by() if path else own
    if not name:
        return offered, None
    for each in offered:
        if each.name.casefold() == name.strip().casefold():
            check_area(each)
            return offered, each
    names = quoted(each.name for each in offered[:12]) + ", and more" * (len(offered) > 12)
    raise SafeCityError(f"--area takes one of: {names}." if offered else "--area needs a file of --areas.")


def _language(name: str) -> "Language":
    """Give a language by its code, or with the changes in a file, which hold for this brief alone."""
    from safecity.reports.reading.limits import read_within_limit
    from safecity.translations.offered import Languages
    from safecity.workspace.own_languages import how_much, load_language

    languages = Languages(shared=True)
    if name in languages.brief_codes():
        return languages.language(name)
    if not Path(name).is_file():
        codes = listed(languages.brief_codes(), either=True)
        raise SafeCityError(f"--language takes {codes}, or a file of your own that `safecity brief-language` began.")
    code, problems = load_language(languages, read_within_limit(Path(name)), Path(name).name)
    for line in (*problems, how_much(languages.language(code))):
        note(printable(line))
    return languages.language(code)
