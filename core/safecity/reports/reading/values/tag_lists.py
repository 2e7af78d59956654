"""Splitting cells into their tags. A comma or a slash may be part of a tag, so the whole column decides."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import pairwise

from safecity.reports.categories import name_for
from safecity.reports.reading.values.cells import says_nothing
from safecity.reports.reading.values.tags import forms_in_tag, synonym_of

Lists = dict[str, list[str]]
"""Each distinct cell, and its parts so far."""

_OUTSIDE_BRACKETS = r"(?![^()]*\))"
_SEMICOLON, _COMMA = (re.compile(f"[{signs}]{_OUTSIDE_BRACKETS}") for signs in (";\n؛", ",،"))
_SLASH = re.compile(r"(?<=[^\d/]{2})(?<!\band)/(?=[^\d/]{2})" + _OUTSIDE_BRACKETS)
"""Not that of "and/or", "N/A" or "24/7"."""
_QUOTED_CHOICE = re.compile(r'(^|, ?)"[^"]+"(,|$)')
_CHOICE_NAMES = re.compile(r"[a-z0-9_-]+( [a-z0-9_-]+)+")
_FEWEST_SLASHED_LISTS = 2
_FEWEST_TOGETHER = 3


def read_lists(cells: Mapping[str, int], *, own: bool = False, spaced: bool = False) -> dict[str, frozenset[str]]:
    """Give the tags, as written, of each distinct cell of a column. `cells` has each one's number of rows.

    Pipes always part tags. Semicolons, and then commas, do so unless a stronger sign parts as many cells. Slashes do
    so only where the file shows it, by using their pieces as tags in their own right. Our `own` output is taken to
    use pipes. A platform whose lists are `spaced` parts its choices' names by spaces.

    >>> def read(*cells): return [sorted(tags) for tags in read_lists(dict.fromkeys(cells, 1)).values()]
    >>> read("Comments, Rape/Assault, ")
    [['Comments', 'Rape/Assault']]
    >>> read("Calls/ Threat", "Online/ Calls", "Calls")
    [['Calls', 'Threat'], ['Calls', 'Online'], ['Calls']]
    >>> read("Threats, spoken or written|Calls")
    [['Calls', 'Threats, spoken or written']]
    """
    lists = {cell: _outermost(cell) for cell in cells}
    parted = _FEWEST_SLASHED_LISTS * own + sum(parts != [cell] for cell, parts in lists.items())
    for sign in (_SEMICOLON, _COMMA):
        pieces = {part: _pieces(part, sign) for parts in lists.values() for part in parts if sign.search(part)}
        if len(pieces) <= parted:
            alone = _standing_alone(lists)
            pieces = {part: own for part, own in pieces.items() if _is_a_list(own, alone)}
        elif sign is _COMMA:
            pieces = _rejoined(pieces, lists, cells, 1 if parted else _FEWEST_TOGETHER)
        lists = _cut(lists, pieces)
        parted = parted + len(pieces)
    lists = _cut(lists, _slashed_lists(lists, parted))
    if spaced:
        lists = _cut(lists, {part: _choice_names(part) for parts in lists.values() for part in parts})
    # Among tags, "None" is an answer.
    return {
        cell: frozenset(tag for tag in parts if not says_nothing(tag) or tag.lower() == "none")
        for cell, parts in lists.items()
    }


def pieces_of(tag: str) -> list[str]:
    """List the tags that one could be split into.

    >>> pieces_of("Commenting/Sexual Invites"), pieces_of("Calls and/or texts")
    (['Commenting', 'Sexual Invites'], ['Calls and/or texts'])
    """
    pieces = [tag]
    for sign in (_SEMICOLON, _COMMA, _SLASH):
        pieces = [piece for part in pieces for piece in _pieces(part, sign)]
    return pieces


def _outermost(cell: str) -> list[str]:
    if "|" in cell:
        return [part.strip() for part in cell.split("|")]
    # SharePoint's own separator, and Airtable's quotes around a choice that has a comma.
    if ";#" in cell:
        return cell.split(";#")
    if _QUOTED_CHOICE.search(cell):
        return next(csv.reader([" ".join(cell.split())], skipinitialspace=True))
    if cell[:1] + cell[-1:] in ("[]", "{}"):
        return [part.strip(" '\"") for part in cell[1:-1].split(",")]
    return [cell]


def _pieces(part: str, sign: re.Pattern[str]) -> list[str]:
    return [piece for piece in map(str.strip, sign.split(part)) if piece]


def _cut(lists: Lists, pieces: Lists) -> Lists:
    return {cell: [piece for part in parts for piece in pieces.get(part, [part])] for cell, parts in lists.items()}


def _standing_alone(lists: Lists) -> set[str]:
    return {name_for(part) for parts in lists.values() for part in parts}


def _is_a_list(pieces: list[str], alone: Iterable[str]) -> bool:
    """Tell whether each piece is a tag elsewhere in the file, or a built-in category of its own."""
    forms = [synonym_of(piece) for piece in pieces if name_for(piece) not in alone]
    return len(pieces) < 2 or (all(forms) and len(set(forms)) == len(forms))


def _rejoined(pieces: Lists, lists: Lists, rows: Mapping[str, int], fewest: int) -> Lists:
    """Join pieces again that never stand apart, if the second has no capital, as in "Threats, spoken or written"."""
    uses = Counter[str]()
    together = Counter[tuple[str, str]]()
    for cell, parts in _cut(lists, pieces).items():
        uses.update(dict.fromkeys(parts, rows[cell]))
        together.update(dict.fromkeys(pairwise(parts), rows[cell]))

    def rejoin(own: list[str]) -> list[str]:
        tags = own[:1]
        for first, second in pairwise(own):
            is_one = uses[first] == uses[second] == together[first, second] >= fewest
            if is_one and tags[-1][0].isupper() and second[0].islower():
                tags[-1] += f", {second}"
            else:
                tags.append(second)
        return tags

    return {part: rejoin(own) for part, own in pieces.items()}


def _slashed_lists(lists: Lists, parted_otherwise: int) -> Lists:
    alone = _standing_alone(lists)
    slashed = {part: _pieces(part, _SLASH) for parts in lists.values() for part in parts if _SLASH.search(part)}
    shown = {part for part, pieces in slashed.items() if not alone.isdisjoint(map(name_for, pieces))}
    slashed = {part: pieces for part, pieces in slashed.items() if part in shown or not synonym_of(part)}
    return slashed if len(shown) >= max(_FEWEST_SLASHED_LISTS, len(slashed) / 2, parted_otherwise + 1) else {}


def _choice_names(part: str) -> list[str]:
    """Split a part at its spaces, unless its words name a form only together, as "sexual invites" does."""
    names = part.split()
    forms = {form for name in names for form in forms_in_tag(name)}
    is_one = forms != set(forms_in_tag(part)) or (synonym_of(part) and not all(map(forms_in_tag, names)))
    return names if _CHOICE_NAMES.fullmatch(part) and not is_one else [part]
