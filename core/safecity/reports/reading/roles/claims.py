"""How strong a column's claim is to each role, judged by its header and its cells together."""

import math
import re
from collections.abc import Callable
from typing import NamedTuple

from safecity.reports.reading.file_column import FileColumn
from safecity.reports.reading.lexicon.headers import Naming
from safecity.reports.reading.lexicon.matching import without
from safecity.reports.reading.roles.story import is_translation, story_claim
from safecity.reports.reading.values.moments import is_clock, is_date
from safecity.reports.reading.values.names import is_name, is_sentence
from safecity.reports.reading.values.points import is_point, read_angle
from safecity.reports.reading.values.tags import forms_in_tag

# The share of a column that must fit a role: the less its header says, the more.
_ANY, _SOME, _HALF, _MOST, NEARLY_ALL = 0.01, 0.2, 0.5, 0.6, 0.8
_MOST_WORDS_IN_TAG = 6


class Claim(NamedTuple):
    """Why a column should have a role. An earlier field outweighs all later ones."""

    fits: bool
    goes_with_latitude: bool = False
    of_incident: bool = False
    named: int = Naming.NONE
    precedence: int = 0
    weight: float = 1
    is_unsure: bool = False
    """Whether the user must confirm it, even with no rival."""

    def is_near(self, best: "Claim") -> bool:
        """Tell whether this claim differs from a better one only in weight, and has over half of that."""
        return self._replace(weight=best.weight, is_unsure=best.is_unsure) == best and 2 * self.weight > best.weight


def claim_to(role: str, column: FileColumn, latitude: str) -> Claim | None:
    """Return a column's claim to a role, if it has one. `latitude` is the header that has that role, if any."""
    match role:
        case "text":
            return Claim(True, named=named, weight=column.characters) if (named := story_claim(column)) else None
        case "translation":
            return Claim(True, weight=column.characters) if is_translation(column) else None
        case "id":
            fixed = Claim(True, named=Naming.LIKELY) if column.is_fixed("id") else None
            return max(filter(None, [fixed, _named(role, column, bool, _ANY)]), default=None)
        case "latitude" | "longitude" | "point":
            claim = _point(column) if role == "point" else _named(role, column, _is_angle, _SOME)
            # A form may have several GPS questions.
            is_beside = latitude and without("longitude.names", column.header) == without("latitude.names", latitude)
            return claim and claim._replace(goes_with_latitude=bool(is_beside))
        case "date":
            return _date(column)
        case "time":
            return _time(column)
        case "tags":
            return _tags(column)
        case _:
            return _name(role, column)


def _named(role: str, column: FileColumn, fits: Callable[[str], object], least: float) -> Claim | None:
    """Give the claim of a header that names a role. A plainly named column need not fit, so that its faults show."""
    if not (named := column.names(role)):
        return None
    if (fit := column.share(fits)) >= least or named == Naming.EXACT or (named == Naming.LIKELY and not column.values):
        return Claim(fit >= least, False, column.is_of_incident, named, not column.says("follow_up"), fit)
    return None


def _by_cells(fit: float) -> Claim | None:
    return Claim(False, weight=fit) if fit else None


def _name(role: str, column: FileColumn) -> Claim | None:
    """Weigh a column as a place, city or country. Sentences under "Where?" need her confirmation."""
    # Asked where it happened, some paste a point and others type a name.
    if role == "place" and not column.names(role):
        return _by_cells(column.share(is_point, _HALF) and column.share(is_name))
    claim = _named(role, column, is_name, _ANY)
    if not claim or not column.share(is_sentence, _HALF):
        return claim
    is_asked = claim.named >= Naming.LIKELY and not column.says("text.asks")
    return Claim(False, weight=claim.weight, is_unsure=True) if is_asked else None


def _point(column: FileColumn) -> Claim | None:
    if column.says("point.never"):
        return None
    named = column.names("point")
    fit = column.share(is_point, 0 if column.names("place") else _SOME if named else _HALF)
    claim = Claim(fit > 0, named=bool(named) and fit >= _HALF, weight=fit)
    return claim if fit or named == Naming.EXACT or (named and not column.values) else None


def _date(column: FileColumn) -> Claim | None:
    """Weigh a column as the date: best one named as the incident's, then any written dates, then the day of filing."""
    if column.is_fixed("editable_date"):
        return Claim(True)
    if column.may_say_when_made:
        precedence = column.fixed_as.get("made", -column.position)
        made = Claim(False, named=-1 - column.says("later"), precedence=precedence)
        return made if column.share(is_date, _HALF) else None
    if (claim := _named("date", column, is_date, _SOME)) or column.says("date.never"):
        return claim
    return _by_cells(column.share(is_written_date, NEARLY_ALL))


def _time(column: FileColumn) -> Claim | None:
    # "Start time" is the incident's when it holds no date, and a form's own when it does.
    is_start = column.is_just("start") and column.share(_is_bare_clock)
    if column.may_say_when_made and not is_start:
        return None
    if (claim := _named("time", column, is_clock, _SOME)) or column.says("time.never"):
        return claim
    return _by_cells(column.share(_is_bare_clock, NEARLY_ALL))


def _tags(column: FileColumn) -> Claim | None:
    """Weigh a column as the tags: best one whose cells name a form, then any whose header speaks of tags."""
    named = column.names("tags")
    if (named or not column.says("remarks")) and (fit := column.share(names_form, _ANY if named else _MOST)):
        return Claim(True, named=named, weight=fit)
    if named >= Naming.LIKELY and ((fit := column.share(is_name)) or not column.filled):
        return Claim(False, weight=fit)
    return None


def _is_angle(cell: str) -> bool:
    return not math.isnan(read_angle(cell))


def _is_bare_clock(cell: str) -> bool:
    return ":" in cell and is_clock(cell) and not is_date(cell)


def is_written_date(cell: str) -> bool:
    """Tell whether a cell is a date, and not a bare number that could be read as one."""
    return not re.fullmatch(r"\d+([.,]\d+)?", cell) and is_date(cell)


def names_form(cell: str) -> bool:
    """Tell whether a cell is a list of tags with a built-in category among them."""
    is_list = all(len(part.split()) <= _MOST_WORDS_IN_TAG for part in re.split(r"[|,;/،]", cell))
    return is_list and bool(forms_in_tag(cell))
