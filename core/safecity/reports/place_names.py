"""Short names from the free text of `place`. Patterns are in the syntax of RE2, which pandas' text columns use."""

import re
from collections.abc import Callable, Collection, Iterable
from functools import wraps
from typing import Any

import pandas as pd

from safecity.languages import ENGLISH, home_words
from safecity.reports import columns as col
from safecity.reports.table import text_keys
from safecity.reports.tallies import commonest, look_up, share

_Rule = Callable[["pd.Series[str]"], "pd.Series[Any]"]

_SEPARATOR = r"(?i)[,;|()\n]|\b(?:lm|landmark)\s*[:.-]"
_POSTCODE = r"\b(?:\d{5,6}(?:-\d{4})?|\d{3} \d{3}|[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2})\b"
_ABBREVIATION = re.compile(r"\b(?:sec(?:t|tor)?\.?\s*-?\s*(?=\d)|(?:rd|stn|rly)\b)")
_IN_FULL = {"se": "sector ", "rd": "road", "st": "station", "rl": "railway"}
"""Each abbreviation in full, by its first two letters."""
_NO_NAME = (
    r"(?i)[\P{L}]*|(?:(?:house|flat|plot|shop|room|door|h)\W*)?(?:no\W*)?(?:[a-z]{0,2}\W*\d+[a-z]{0,2}\W*)+[a-z]?|[a-z]"
    r"|n/?a|nil|none|null|unknown|not (?:known|given|sure|specified)|other|unnamed road"
    r"|(?:i )?(?:can.?t|cannot|don.?t|do not) (?:remember|know|recall)"
)
_VENUES = (
    "station|stn|stop|stand|stage|terminus|terminal|depot|junction|airport|market|bazaar|mall|college|school|campus"
    "|university|hospital|temple|church|mosque|park|beach|stadium|cinema|bridge"
)
COMMON_WORDS = (
    f"{_VENUES}|road|rd|street|lane|avenue|highway|marg|gali|nagar|colony|sector|sec|block|phase|pocket|ward|mile|gate"
    "|platform|bus|metro|railway|train|auto|taxi|main|service|public|local|place|area|home|house|office|work|shop"
    "|escalator|stairs|staircase|lift|exit|entrance|subway|foot|overbridge|ticket|counter|waiting|room|ladies|compartment"
    "|east|west|north|south|the|a|my|our|in|at|on|of|to|near|outside|inside|behind|opposite|no"
)
# "Sector 3" and "Bus stand" are found in every town, and mean little without the part that follows.
_GENERIC = rf"(?i)(?:(?:{COMMON_WORDS}|\d+(?:st|nd|rd|th|[a-z])?|[a-z]\d*)(?:\W+|$))+|(?:block|pocket)\W+\w{{1,3}}"
_NUMBERED_AREA = (
    r"(?i)\b(?:sec|sector|phase|ward|zone|mile|platform|gate|terminal|line|route|bus|nh|highway)\W*(?:no\W*)?\d+"
)


def _any_word(words: Iterable[str]) -> str:
    # Anything but an ASCII sign or digit stands for a letter: RE2 takes a millisecond to compile each \p{L}.
    return "|".join(sorted(words)).replace("*", r"[^\x00-\x40\x5b-\x60\x7b-\x7f]*")


# RE2's \b knows only ASCII letters.
_START, _END = r"(?:^|[^\p{L}\p{M}])", r"(?:[^\p{L}\p{M}]|$)"
_OWNERS = {"my", "our", "his", "her", "their"}
_NAMED_AFTER_A_BUILDING = (
    rf"(?i)\b(?:{_any_word(home_words()[ENGLISH] - _OWNERS)}) "
    r"(?:road|rd|marg|(?:metro |railway )?station|bus (?:stop|stand))\b"
)
_DWELLING = (
    rf"(?i)\p{{Nd}}|{_START}(?:{_any_word(set().union(*home_words().values()))}){_END}"
    r"|\w['’]s(?: (?:place|palace|shop|farm|gate|door)\b|$)"
)
_UNGUARDED_SCRIPT = r"[^\P{L}\p{Latin}\p{Devanagari}\p{Arabic}\x{640}]"
_FULL_ADDRESS, _AFTER_THE_CITY = 3, 0.4
"""A region follows the city, in addresses of so many parts, in this share of its mentions."""
_HOUSE_NUMBER = r"(?i)\W*(?:(?:house|flat|plot|room|door|h)\W*)?(?:no\W*)?[a-z]?\W*\d{1,4}[a-z]?\b"


def _once_each(rule: _Rule) -> _Rule:
    """Apply a rule to each different text once. A million reports name far fewer places."""

    @wraps(rule)
    def apply(texts: "pd.Series[str]") -> "pd.Series[Any]":
        codes, distinct = texts.astype("str").factorize()
        return rule(pd.Series(distinct)).iloc[codes].set_axis(texts.index)

    return apply


@_once_each
def name_keys(names: "pd.Series[str]") -> "pd.Series[str]":
    """Give what is left of a name when case, accents, spacing and common abbreviations are set aside.

    >>> name_keys(pd.Series(["Sec-6, Rajeev Rd", "sector 6 rajiv road", "Yaoundé"])).tolist()
    ['sector6rajivroad', 'sector6rajivroad', 'yaounde']
    """
    keys = names.str.lower().str.normalize("NFKD").str.replace("[\u0300-\u036f]", "", regex=True)
    spelled_out = [_ABBREVIATION.sub(lambda found: _IN_FULL[found[0][:2]], key) for key in keys.fillna("").tolist()]
    keys = pd.Series(spelled_out, keys.index, "str")
    # Long vowels are written both ways when Indian names are put in Latin letters: Rajeev, Rajiv.
    return text_keys(keys.str.replace("ee", "i").str.replace("oo", "u"))


def split_places(places: "pd.Series[str]") -> pd.DataFrame:
    """Give one row for each meaningful part of each place.

    It has `place_id` (the label in `places`), `position`, `text` and `key`, and whether it is `generic` or a `venue`.
    """
    pieces = places.str.replace(_SEPARATOR, ",", regex=True).str.split(",").explode().astype("str")
    codes, distinct = pieces.factorize()
    texts = pd.Series(distinct).str.replace(_POSTCODE, "", regex=True).str.replace(r"\s+", " ", regex=True)
    texts = texts.str.strip(" .-:/\"'")
    known = pd.DataFrame({"text": texts, "key": name_keys(texts), "generic": is_generic(texts)})
    known["venue"] = texts.str.contains(rf"(?i)\b(?:{_VENUES})\b")
    parts = known.iloc[codes].assign(place_id=pieces.index)[~is_no_name(texts).to_numpy(bool)[codes]]
    # In "Kibera, Kianda, Kibera" the later mention stands in its proper, wider position.
    parts = parts.drop_duplicates(["place_id", "key"], keep="last").reset_index(drop=True)
    return parts.assign(position=parts.groupby("place_id").cumcount())


@_once_each
def is_no_name(names: "pd.Series[str]") -> "pd.Series[bool]":
    """Tell which names are blanks, bare numbers or ways of saying "not known"."""
    return names.str.fullmatch(_NO_NAME)


@_once_each
def is_generic(names: "pd.Series[str]") -> "pd.Series[bool]":
    """Tell which names are made of words found in every town, such as "Bus stand"."""
    return names.str.fullmatch(_GENERIC)


def region_keys(parts: pd.DataFrame, cities: Collection[str]) -> set[str]:
    """Find the states and countries, known by standing after the city in full addresses."""
    is_city = parts["key"].isin(cities)
    by_place = parts["place_id"]
    city_at = parts["position"].where(is_city).groupby(by_place).transform("max")
    # "Pune, Deccan" may be a city and then its district, so two parts are not enough.
    follows = (parts["position"] > city_at) & (by_place.groupby(by_place).transform("size") >= _FULL_ADDRESS)
    rate = share(parts.loc[follows & ~is_city, "key"].value_counts(), parts["key"].value_counts())
    return set(rate.index[rate >= _AFTER_THE_CITY])


def short_names(narrow: pd.DataFrame) -> pd.DataFrame:
    """Give `place_name` and `name_key` by place, from the parts that name something smaller than a city."""
    first = narrow.drop_duplicates("place_id").set_index("place_id")
    anchors = narrow[~narrow["generic"]].drop_duplicates("place_id").set_index("place_id").reindex(first.index)
    qualified = first["generic"] & anchors["text"].notna()
    names = pd.DataFrame(
        {
            col.PLACE_NAME: first["text"].mask(qualified, first["text"] + ", " + anchors["text"]),
            "name_key": first["key"].mask(qualified, first["key"] + anchors["key"]),
        }
    )
    return names.assign(**{col.PLACE_NAME: usual_spelling(names[col.PLACE_NAME], names["name_key"])})


def usual_spelling(names: "pd.Series[str]", keys: "pd.Series[str]") -> "pd.Series[str]":
    """Choose one spelling for each key: the commonest of those with capitals, if there are any."""
    spellings = pd.DataFrame({"key": keys, "name": names})
    lower = names == names.str.lower()
    usual = commonest(spellings[~lower | lower.groupby(keys).transform("all")], "key", "name")["name"]
    return look_up(keys, usual.mask(usual == usual.str.lower(), usual.str.title())).astype("str")


@_once_each
def is_address(names: "pd.Series[str]") -> "pd.Series[bool]":
    """Tell whether a name may point to one house or building. When in doubt, it does.

    >>> is_address(pd.Series(["14 Mill Lane", "Rose Apartments", "Sector 18", "Mill Lane"])).tolist()
    [True, True, False, False]
    """
    # Most names fail this quick look, and are spared the slower replacing.
    suspects = names[names.str.contains(_DWELLING)]
    if suspects.empty:  # these long patterns are compiled anew on every call
        return pd.Series(False, names.index)
    private = suspects.str.replace(_NUMBERED_AREA, "", regex=True).str.replace(_NAMED_AFTER_A_BUILDING, "", regex=True)
    return private.str.contains(_DWELLING).reindex(names.index, fill_value=False)


def is_unguarded(names: "pd.Series[str]", languages: "pd.Series[str]") -> "pd.Series[bool]":
    """Tell which names `is_address` cannot judge, being typed in a script or with a story whose words it lacks."""
    return names.ne("") & (~languages.isin(list(home_words())) | names.str.contains(_UNGUARDED_SCRIPT))


@_once_each
def _opens_with_a_number(places: "pd.Series[str]") -> "pd.Series[bool]":
    return places.str.match(_HOUSE_NUMBER)


def follows_house_number(table: pd.DataFrame) -> "pd.Series[bool]":
    """Tell which names mostly follow a number, as in "Flat 3, Sea Breeze", and so are buildings."""
    numbered = _opens_with_a_number(table[col.PLACE]) & (table[col.PLACE_NAME] != "")
    return numbered.groupby(table[col.PLACE_NAME]).transform("mean") >= 0.5
