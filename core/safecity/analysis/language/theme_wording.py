"""Themes in English."""

from safecity.analysis.language.situations import offered
from safecity.analysis.language.situations.catalogue import WHO
from safecity.analysis.language.theme_naming import CROWD, WHAT, Name, part_of
from safecity.phrases import count, listed, opening

REST = "Other stories"
_CROWDED = {
    "bus": "on a crowded bus",
    "train": "on a crowded train or metro",
    "station": "at a crowded station",
    "market": "in a crowded market",
}
_COME_FROM = ("comments", "whistling", "gestures", "insults", "about_looks", "messages")


def name_in_words(name: Name) -> str:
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


def keywords_in_words(keywords: list[str]) -> str:
    """Name a theme that no listed situation fits.

    >>> keywords_in_words(["flyover", "toll", "lorry", "night"])
    'Stories with words such as “flyover”, “toll” and “lorry”'
    """
    return f"Stories with words such as {listed([f'“{word}”' for word in keywords[:3]])}" if keywords else REST


def earlier_in_words(parts: list[str], *, is_listed: bool) -> str:
    """Say how the stories of an earlier theme are found, from its situations or else its leading words."""
    if is_listed:
        return f"Stories that the model reads as: {'; '.join(offered()[key].label for key in parts)}."
    words = listed([f"“{word}”" for word in parts])
    return f"Stories with at least two of the words {words}." if len(parts) > 1 else f"Stories with the word {words}."


def headline(counts: dict[str, int], rest: int) -> str:
    """Sum up the list of themes from each one's selected reports, in the list's order, and those that fit none."""
    if not counts:
        return f"No theme fits the {count(rest)} that the model read." if rest else "No theme holds these reports."
    name, reports = next(iter(counts.items()))
    sentences = [
        f"The model sorts {count(sum(counts.values()) + rest)} into {count(len(counts), 'group')} of similar stories.",
        f"The largest is “{name}”, with {reports:,}."
        if reports == max(counts.values())
        else f"The largest that says more than a category is “{name}”, with {reports:,}.",
        f"No group fits {rest:,} of them." if rest else "",
    ]
    return " ".join(filter(None, sentences))
