"""The columns that could fill each role, judged by header and content together."""

import math
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from safecity.reports.reading.lexicon.headers import Naming, is_of_incident, is_of_paperwork
from safecity.reports.reading.lexicon.matching import is_just, says, without
from safecity.reports.reading.platforms.recognition import Platform, among
from safecity.reports.reading.roles.sampled import FileColumn
from safecity.reports.reading.roles.story import is_translation, story_claim
from safecity.reports.reading.values.moments import is_clock, is_date
from safecity.reports.reading.values.names import is_name, is_sentence
from safecity.reports.reading.values.points import is_point, read_angle
from safecity.reports.reading.values.tags import forms_in_tag

# The share of a column that must fit a role: the less its header says, the more.
_ANY, _SOME, _HALF, _MOST, _NEARLY_ALL = 0.01, 0.2, 0.5, 0.6, 0.8
_MOST_WORDS_IN_TAG = 6


class Claim(NamedTuple):
    """Why a column should have a role. An earlier field outweighs all later ones."""

    fits: bool
    goes_with_latitude: bool = False
    of_incident: bool = False
    named: int = Naming.NONE
    precedence: int = 0


class Contender(NamedTuple):
    """A column that could fill a role. Among equal claims, a far greater `weight` decides."""

    column: FileColumn
    claim: Claim
    weight: float
    doubtful: bool = False
    """Whether the user must confirm it, even with no rival."""


def candidates(role: str, columns: list[FileColumn], platform: Platform, latitude: str = "") -> list[Contender]:
    """Return the candidates for a role, in the file's order. `latitude` is the header that has that role, if any."""
    match role:
        case "text":
            claims = ((column, story_claim(column)) for column in columns)
            return [Contender(each, Claim(True, named=claim), each.characters) for each, claim in claims if claim]
        case "translation":
            return [Contender(each, Claim(True), each.characters) for each in columns if is_translation(each)]
        case "id":
            own = among((column.header for column in columns), [platform.id])
            fixed = [Contender(each, Claim(True, named=Naming.LIKELY), 1) for each in columns if each.header in own]
            return [*_named(role, columns, bool, _ANY), *fixed]
        case "latitude" | "longitude":
            return _beside(latitude, _named(role, columns, lambda cell: not math.isnan(read_angle(cell)), _SOME))
        case "point":
            return _beside(latitude, _points(columns))
        case "date":
            return list(_dates(columns, platform))
        case "time":
            return list(_times(columns, platform))
        case "tags":
            return list(_tags(columns))
        case _:
            return list(_names(role, columns))


def says_when_made(column: FileColumn, platform: Platform) -> bool:
    """Tell whether a column dates the report, and not the incident."""
    if among([column.header], [platform.editable_date]):
        return False
    return bool(among([column.header], [*platform.made, *platform.paperwork])) or is_of_paperwork(column.label)


def _named(role: str, columns: list[FileColumn], fits: Callable[[str], object], least: float) -> Iterator[Contender]:
    """Find the columns whose header names a role. A plainly named one need not fit, so that its faults are shown."""
    for column in columns:
        if named := column.names(role):
            fit = column.share(fits)
            if fit >= least or named == Naming.EXACT or (named == Naming.LIKELY and not column.values):
                leads = not says("follow_up", column.label)
                yield Contender(column, Claim(fit >= least, False, is_of_incident(column.label), named, leads), fit)


def _names(role: str, columns: list[FileColumn]) -> Iterator[Contender]:
    """Find the columns that could name a place, city or country. Sentences under "Where?" need her confirmation."""
    for each in _named(role, columns, is_name, _ANY):
        if not each.column.share(is_sentence, _HALF):
            yield each
        elif each.claim.named >= Naming.LIKELY and not says("text.asks", each.column.label):
            yield Contender(each.column, Claim(False), each.weight, doubtful=True)
    # Asked where it happened, some paste a point and others type a name.
    for column in columns if role == "place" else ():
        if not column.names(role) and column.share(is_point, _HALF) and (fit := column.share(is_name)):
            yield Contender(column, Claim(False), fit)


def _beside(latitude: str, found: Iterator[Contender]) -> list[Contender]:
    """Mark the candidates that answer the same GPS question as the latitude, for a form that has several."""
    question = without("latitude.names", latitude)

    def goes_with(column: FileColumn) -> bool:
        return bool(latitude) and without("longitude.names", column.header) == question

    return [each._replace(claim=each.claim._replace(goes_with_latitude=goes_with(each.column))) for each in found]


def _points(columns: list[FileColumn]) -> Iterator[Contender]:
    for column in (each for each in columns if not says("point.never", each.label)):
        named = column.names("point")
        fit = column.share(is_point, 0 if column.names("place") else _SOME if named else _HALF)
        if fit or named == Naming.EXACT or (named and not column.values):
            yield Contender(column, Claim(fit > 0, named=bool(named) and fit >= _HALF), fit)


def _is_paperwork(column: FileColumn, platform: Platform) -> bool:
    return says_when_made(column, platform) or is_just("timestamp", column.label)


def _dates(columns: list[FileColumn], platform: Platform) -> Iterator[Contender]:
    """Find date columns: best those named as the incident's, then any written dates, then the day of reporting."""
    made = among((column.header for column in columns), platform.made)
    for position, column in enumerate(columns):
        if among([column.header], [platform.editable_date]):
            yield Contender(column, Claim(True), 1)
        elif not _is_paperwork(column, platform):
            if named := list(_named("date", [column], is_date, _SOME)):
                yield from named
            elif not says("date.never", column.label) and (fit := column.share(is_written_date, _NEARLY_ALL)):
                yield Contender(column, Claim(False), fit)
        elif column.share(is_date, _HALF):
            order = made.index(column.header) - len(made) if column.header in made else position
            yield Contender(column, Claim(False, named=-1 - says("later", column.label), precedence=-order), 1)


def is_written_date(cell: str) -> bool:
    """Tell whether a cell is a date, and not a bare number that could be read as one."""
    return not re.fullmatch(r"\d+([.,]\d+)?", cell) and is_date(cell)


def _times(columns: list[FileColumn], platform: Platform) -> Iterator[Contender]:
    for column in columns:
        # "Start time" is the incident's when it holds no date, and a form's own when it does.
        if _is_paperwork(column, platform) and not (is_just("start", column.label) and column.share(_is_bare_clock)):
            continue
        if named := list(_named("time", [column], is_clock, _SOME)):
            yield from named
        elif not says("time.never", column.label) and (fit := column.share(_is_bare_clock, _NEARLY_ALL)):
            yield Contender(column, Claim(False), fit)


def _is_bare_clock(cell: str) -> bool:
    return ":" in cell and is_clock(cell) and not is_date(cell)


def _tags(columns: list[FileColumn]) -> Iterator[Contender]:
    """Find tag columns: best those that name a form, then any whose header speaks of tags."""
    for column in columns:
        named = column.names("tags")
        if (named or not says("remarks", column.label)) and (fit := column.share(names_form, _ANY if named else _MOST)):
            yield Contender(column, Claim(True, named=named), fit)
        elif named >= Naming.LIKELY and ((fit := column.share(is_name)) or not column.filled):
            yield Contender(column, Claim(False), fit)


def names_form(cell: str) -> bool:
    """Tell whether a cell is a list of tags with a built-in category among them."""
    is_list = all(len(part.split()) <= _MOST_WORDS_IN_TAG for part in re.split(r"[|,;/،]", cell))
    return is_list and bool(forms_in_tag(cell))
