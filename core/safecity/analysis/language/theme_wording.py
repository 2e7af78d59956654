"""Themes in words."""

from collections.abc import Iterable

import pandas as pd

from safecity.analysis.language.theme_naming import CROWD, WHAT, ThemeName, part_of
from safecity.analysis.overview import most_common
from safecity.analysis.share_wording import base_in_words
from safecity.analysis.shares import Flags, Share, category_shares, circumstance_share, on_one_base
from safecity.analysis.situations import offered
from safecity.analysis.situations.catalogue import WHO
from safecity.messages import ENGLISH, NOTHING, Message, msg, plural
from safecity.phrases import in_a_row, in_quotes, listed, listing, opening, percent, report_count, sentences
from safecity.reports import columns as col
from safecity.reports.categories import Categories
from safecity.reports.display_names import answer_name

REST = msg("Other stories")
_CROWDED = {
    "bus": "on a crowded bus",
    "train": "on a crowded train or metro",
    "station": "at a crowded station",
    "market": "in a crowded market",
}
_COME_FROM = ("comments", "whistling", "gestures", "insults", "about_looks", "messages")


def name_in_words(name: ThemeName) -> Message:
    """Name a theme by its situations: in English as one phrase, and in other languages by their labels side by side.

    No other language's phrase can be put together from parts, and there are too many names to translate each.
    """
    labels = in_a_row((offered()[key].label for key in name), " · ")
    phrase = _english_phrase(name)
    return Message(lambda language: phrase if language.code == ENGLISH.code else language(labels))


def _english_phrase(name: ThemeName) -> str:
    """Say a theme's situations as a person would.

    >>> name_in_words(("touching", "crowd", "bus")), name_in_words(("messages", "stranger"))
    ('Touched on a crowded bus', 'Calls and messages from strangers')
    >>> name_in_words(("two_wheeler", "way_home")), name_in_words(("dark",))
    ('Harassed by men on two-wheelers on the way home', 'In a dark or badly lit place')
    >>> name_in_words(("stairs",)), name_in_words(("crowd", "train", "nobody_helped"))
    ('On stairs or in a lift', 'On a crowded train or metro, and nobody helped')
    """
    crowded = {key: _CROWDED[key] for key in name if CROWD in name and key in _CROWDED}
    first, *others = (key for key in name if not (crowded and key == CROWD))
    rest = [crowded.get(key, offered()[key].in_name) for key in others]
    if first in _COME_FROM:
        rest = [f"from {words[3:]}" if words.startswith("by ") else words for words in rest]
    if part_of(first) == WHAT:
        return " ".join([offered()[first].in_name, *rest])
    if part_of(first) == WHO:
        return " ".join(["Harassed", offered()[first].in_name, *rest])
    # A place alone does not say that anyone was harassed: its stories may be of a fall, or a broken escalator.
    return ", ".join([opening(crowded.get(first, offered()[first].label)), *rest])


def keywords_in_words(keywords: list[str]) -> Message:
    """Name a theme that no listed situation fits.

    >>> keywords_in_words(["flyover", "toll", "lorry", "night"])
    'Stories with words such as “flyover”, “toll” and “lorry”'
    """
    return msg("Stories with words such as {words}", words=listed(map(in_quotes, keywords[:3]))) if keywords else REST


def as_selection(name: str) -> Message:
    """Name a theme's stories, as they stand after "Only:"."""
    return msg("the theme “{name}”", name=name)


def earlier_in_words(parts: list[str], *, is_listed: bool) -> Message:
    """Say how the stories of an earlier theme are found, from its situations or else its leading words."""
    if is_listed:
        labels = in_a_row((offered()[key].label for key in parts), "; ")
        return msg("Stories that the model reads as: {situations}.", situations=labels)
    words = listed(map(in_quotes, parts))
    if len(parts) > 1:
        return msg("Stories with at least two of the words {words}.", words=words)
    return msg("Stories with the word {word}.", word=words)


def headline(counts: dict[str, int], reports: int) -> Message:
    """Sum up the themes of so many selected `reports`, from each one's number of them in the list's order."""
    if not counts:
        return msg("No theme fits these reports.")
    name, own = next(iter(counts.items()))
    return plural(
        "The model finds {count} theme in {reports}: “{name}” ({size}).",
        "The model finds {count} themes in {reports}, such as “{name}” ({size}).",
        len(counts),
        reports=report_count(reports),
        name=name,
        size=report_count(own),
    )


def what_they_share(rows: pd.DataFrame, groups: Iterable[Flags], categories: Categories) -> list[Message]:
    """Name the categories, and then the types of place, that a third or more of each group of some reports share."""
    acts = {categories.in_words(name): each for name, each in category_shares(rows, categories.leading).items()}
    places: dict[str, Share] = {
        answer_name(each): circumstance_share(rows, rows[col.PLACE_TYPE] == each, col.PLACE_TYPE)
        for each in most_common(rows, col.PLACE_TYPE).index.drop("other", errors="ignore")
    }
    return [sentences(_commonest(acts, members), _commonest(places, members)) for members in groups]


def _commonest(overall: dict[str, Share], members: Flags) -> Message:
    shares = {name: each.within(members) for name, each in overall.items()}
    held = [name for name, each in shares.items() if each.ratio >= 1 / 3 and each.whole >= members.sum() / 3]
    if not (named := list(on_one_base({name: shares[name] for name in sorted(held, key=lambda n: -shares[n].part)}))):
        return NOTHING
    parts = listing({name: percent(shares[name].part, shares[name].whole) for name in named[:2]})
    # Translators: {whole} is such as "the 12 tagged reports", and {shares} "ogling (50%), groping (40%)".
    return msg("Of {whole}: {shares}.", whole=base_in_words(shares[named[0]]), shares=parts)
