"""What a source's tags say, and a chunk's tags as columns."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache, partial

import pandas as pd

from safecity.reports import columns as col
from safecity.reports.categories import FORMS, name_for
from safecity.reports.reading.lexicon.matching import is_just, pattern, says, without
from safecity.reports.reading.values.cells import each, has_letters, yes_or_no

Tags = frozenset[str]
"""Tags as written, or with a linked one under its form's name."""

_NAMED_BY_ITS_LACK = "poor_lighting"


@lru_cache(maxsize=4096)
def forms_in_tag(tag: str) -> tuple[str, ...]:
    """Return the forms that a tag has a word for. That is enough for a proposal, and not for a link.

    >>> forms_in_tag("Commenting/Sexual Invites"), forms_in_tag("Petty theft"), forms_in_tag("No touching")
    (('commenting', 'sexual_invites'), ('robbery',), ())
    """
    words = without("tag.lookalikes", tag)
    affirmed = re.sub(pattern("tag.denial").pattern + r" \S+", "", words)
    return tuple(form for form in FORMS if says(f"form.{form}", words if form == _NAMED_BY_ITS_LACK else affirmed))


@lru_cache(maxsize=4096)
def synonym_of(tag: str) -> str:
    """Return the form that a tag plainly names, with no word that makes it wider or narrower; "" if there is none.

    >>> [synonym_of(tag) for tag in ("Touching /Groping", "Miradas lascivas", "Theft", "Online stalking")]
    ['groping', 'ogling', '', '']
    """
    if name_for(tag) in FORMS:
        return name_for(tag)
    if len(forms := forms_in_tag(tag)) != 1 or says("tag.unlike", tag):
        return ""
    words = f"form.{forms[0]}"
    is_plain = says(words, without("tag.related", tag)) and not has_letters(without("tag.fillers", without(words, tag)))
    return forms[0] if is_plain else ""


def choose_links(uses: Mapping[str, int]) -> dict[str, str]:
    """Link at most one tag, by its key, to each form: the one with the form's own name, else the commonest synonym.

    >>> choose_links({"Staring": 9, "Ogling": 2, "Touching": 5, "Tocamientos": 1, "Theft": 4})
    {'ogling': 'ogling', 'touching': 'groping'}
    """
    by_key = Counter[tuple[str, str]]()
    for tag, number in uses.items():
        by_key[name_for(tag), synonym_of(tag)] += number
    chosen: dict[str, str] = {}
    for key, form in sorted(by_key, key=lambda pair: (pair[0] != pair[1], -by_key[pair], pair)):
        chosen.setdefault(form, key)
    return {key: form for form, key in chosen.items() if form}


@lru_cache(maxsize=4096)
def is_vague(tag: str) -> bool:
    """Tell whether a tag says that something happened, and not what.

    >>> is_vague("Sexual Harassment"), is_vague("Other (please specify)"), is_vague("Online harassment")
    (True, True, False)
    """
    return is_just("tag.other", tag) or is_just("tag.vague", tag) or is_just("unknown", tag)


def read_tag_columns(
    listed: "pd.Series[Tags]",  # type: ignore[type-var]
    answers: Mapping[str, "pd.Series[str]"],
    choices: Mapping[str, str],
    *,
    offered: Mapping[str, int],
    blank_is_no: bool,
    own: bool,
    as_written: bool,
) -> pd.DataFrame:
    """Return columns `tags`, `spellings` and `tag_<category>`, from each row's listed tags and its yes-or-no answers.

    `choices` gives the tag of each yes-or-no column, and `offered` the uses of every tag in the file's lists. There is
    a column for each form and each choice; other tags become categories once the whole table is known. `as_written`,
    every tag has a column at once, and none is linked to a form.
    """
    said = {header: each(cells, yes_or_no, "boolean") for header, cells in answers.items()}
    # In our `own` output, a tag with a column of its own is a category that stood by itself.
    apart = {name_for(tag) for tag in [*choices.values(), *(offered if as_written else ())] if own or as_written}
    links = {} if as_written else choose_links(dict.fromkeys(choices.values(), 0) | dict(offered))
    links = {key: form for key, form in links.items() if key == form or key not in apart}

    def linked(tag: str) -> str:
        return links.get(name_for(tag), tag)

    def ticked(choice: str, tags: Tags) -> Tags:
        return tags if name_for(choice) in map(name_for, tags) else tags | {choice}

    written = listed
    for header, answer in said.items():
        # Our own list already has what the reporter typed, where the column says "Other".
        if not (own and not as_written and is_vague(choices[header])):
            written = written.mask(answer.fillna(False), each(written, partial(ticked, choices[header])))
    tags = each(written, lambda row: frozenset(map(linked, row)))
    names = each(tags, lambda row: frozenset(map(name_for, row)))
    meanings = {header: name_for(linked(choice)) for header, choice in choices.items()}
    in_lists = {name_for(linked(tag)) for tag in offered}
    tagged, has_list = each(tags, bool, bool), each(listed, bool, bool)
    columns = {col.TAGS: each(tags, _joined, "str")}
    columns[col.SPELLINGS] = each(written, lambda row: _joined(tag for tag in row if linked(tag) != tag), "str")
    chosen = [meanings[header] for header in said if not is_vague(meanings[header])]
    for name in dict.fromkeys([*FORMS, *chosen, *sorted(apart)]):
        asked = [header for header in said if meanings[header] == name]
        known = has_list & (name in in_lists and not asked)
        yes = each(names, frozenset([name]).issubset, bool)
        for header in asked:
            known |= said[header].notna() | (tagged & answers[header].eq("") & blank_is_no)
            yes |= said[header].to_numpy(bool, na_value=False)
        columns[col.tag(name)] = yes.astype("boolean").where(yes | known)
    return pd.DataFrame(columns)


def _joined(tags: Iterable[str]) -> str:
    return "|".join(sorted(tags))
