"""A source's tags, from a list in one cell or from a yes-or-no column for each."""

import re
from collections.abc import Container, Iterable, Mapping
from functools import lru_cache, partial

import pandas as pd

from safecity.reports import columns as col
from safecity.reports.categories import FORMS, name_for
from safecity.reports.reading.lexicon.matching import is_just, pattern, says, without
from safecity.reports.reading.values.cells import each, says_nothing, yes_or_no

Tags = frozenset[str]
"""Forms by name, and other tags as written."""

_OUTSIDE_BRACKETS = r"(?![^()]*\))"
_SEPARATOR = re.compile(r"[,;\n،؛]" + _OUTSIDE_BRACKETS)
_SLASH = re.compile(r"(?<=[^\d/]{2})(?<!\band)/(?=[^\d/]{2})" + _OUTSIDE_BRACKETS)
"""Not that of "and/or", "N/A" or "24/7"."""
_CHOICE_NAMES = re.compile(r"[a-z0-9_-]+( [a-z0-9_-]+)+")
_NAMED_BY_ITS_LACK = "poor_lighting"


@lru_cache(maxsize=4096)
def forms_in_tag(tag: str) -> tuple[str, ...]:
    """Return the forms that one of a source's tags names.

    >>> forms_in_tag("Commenting/Sexual Invites"), forms_in_tag("Tocamientos"), forms_in_tag("No touching")
    (('commenting', 'sexual_invites'), ('groping',), ())
    """
    words = without("tag.lookalikes", tag)
    affirmed = re.sub(pattern("tag.denial").pattern + r" \S+", "", words)
    return tuple(form for form in FORMS if says(f"form.{form}", words if form == _NAMED_BY_ITS_LACK else affirmed))


def is_vague(tag: str) -> bool:
    """Tell whether a tag says that something happened, and not what.

    >>> is_vague("Sexual Harassment"), is_vague("Other (please specify)"), is_vague("Online harassment")
    (True, True, False)
    """
    return is_just("tag.other", tag) or is_just("tag.vague", tag) or is_just("unknown", tag)


def read_tags(cell: str, *, own: bool = False, spaced: bool = False) -> frozenset[str]:
    """Return the tags of a list in one cell, as written.

    In our `own` output only a pipe parts them. A platform whose lists are `spaced` parts its choices' names by spaces.

    >>> sorted(read_tags("Comments, Catcalls/Whistles, Touching/ Threat, "))
    ['Catcalls', 'Comments', 'Threat', 'Touching', 'Whistles']
    """
    if "|" in cell or (own and not forms_in_tag(cell)):
        parts = cell.split("|")
    elif cell[:1] + cell[-1:] in ("[]", "{}"):
        parts = [part.strip(" '\"") for part in cell[1:-1].split(",")]
    else:
        parts = _SEPARATOR.split(cell)
    tags: set[str] = set()
    for part in map(str.strip, parts):
        pieces = part.split() if spaced and _CHOICE_NAMES.fullmatch(part) else _SLASH.split(part)
        tags.update([part] if own and not forms_in_tag(part) else _alternatives(part, list(map(str.strip, pieces))))
    # Among tags, "None" is an answer.
    return frozenset(tag for tag in tags if not says_nothing(tag) or tag.lower() == "none")


def _alternatives(tag: str, pieces: list[str]) -> list[str]:
    """Its pieces, unless cutting it changes the forms that it names."""
    forms = set(forms_in_tag(tag))
    if {form for piece in pieces for form in forms_in_tag(piece)} != forms:
        return [tag]
    return [piece for piece in pieces if not (forms and is_just("tag.qualifiers", piece))]


def understood(written: Iterable[str], apart: Container[str] = ()) -> Tags:
    """Put the forms' names in place of the tags that name them, but for those whose own names are to stay `apart`."""
    return frozenset(name for tag in written for name in (name_for(tag) not in apart and forms_in_tag(tag)) or [tag])


def read_tag_columns(
    listed: "pd.Series[Tags]",  # type: ignore[type-var]
    answers: Mapping[str, "pd.Series[str]"],
    choices: Mapping[str, str],
    *,
    offered: set[str],
    blank_is_no: bool,
    own: bool,
    as_written: bool,
) -> pd.DataFrame:
    """Return columns `tags`, `spellings` and `tag_<category>`, from each row's listed tags and its yes-or-no answers.

    `choices` gives the tag of each yes-or-no column, and `offered` every tag that the file's lists use. There is a
    column for each form and each choice; other tags become categories once the whole table is known. `as_written`,
    every tag has a column at once, and none is read as a form.
    """
    said = {header: each(cells, yes_or_no, "boolean") for header, cells in answers.items()}
    # In our `own` output, a tag with a column of its own is a category that the user split off.
    apart = {name_for(tag) for tag in [*choices.values(), *(offered if as_written else ())] if own or as_written}
    meanings = {header: set(map(name_for, understood([choice], apart))) for header, choice in choices.items()}

    def ticked(choice: str, tags: Tags) -> Tags:
        return tags if name_for(choice) in map(name_for, tags) else tags | {choice}

    written = listed
    for header, answer in said.items():
        # Our own list already has what the reporter typed, where the column says "Other".
        if not (own and not as_written and is_just("tag.other", choices[header])):
            written = written.mask(answer.fillna(False), each(written, partial(ticked, choices[header])))
    tags = each(written, partial(understood, apart=apart))
    names = each(tags, lambda row: frozenset(map(name_for, row)))
    in_lists = set(map(name_for, understood(offered, apart)))
    tagged, has_list = each(tags, bool, bool), each(listed, bool, bool)
    columns = {col.TAGS: each(tags, _joined, "str")}
    columns[col.SPELLINGS] = each(
        written, lambda row: "" if own or as_written else _joined(filter(forms_in_tag, row)), "str"
    )
    chosen = [name for header in said for name in sorted(meanings[header]) if not is_vague(name)]
    for name in dict.fromkeys([*FORMS, *chosen, *sorted(apart)]):
        asked = [header for header in said if name in meanings[header]]
        known, yes = has_list & (name in in_lists and not asked), each(names, frozenset([name]).issubset, bool)
        for header in asked:
            known |= said[header].notna() | (tagged & answers[header].eq("") & blank_is_no)
            yes |= said[header].to_numpy(bool, na_value=False)
        columns[col.tag(name)] = yes.astype("boolean").where(yes | known)
    return pd.DataFrame(columns)


def _joined(tags: Iterable[str]) -> str:
    return "|".join(sorted(tags))
