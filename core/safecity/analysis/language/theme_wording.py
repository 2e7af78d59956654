"""Themes in words."""

from safecity.analysis.language.theme_naming import CROWD, WHAT, ThemeName, part_of
from safecity.analysis.situations import offered
from safecity.analysis.situations.catalogue import WHO
from safecity.messages import ENGLISH, Message, msg, plural
from safecity.phrases import (
    in_a_row,
    in_quotes,
    listed,
    opening,
    report_count,
    sentences,
)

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
    labels, phrase = in_a_row((offered()[key].label for key in name), " · "), _english_phrase(name)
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


def headline(counts: dict[str, int], rest: int) -> Message:
    """Sum up the list of themes from each one's selected reports, in the list's order, and those that fit none."""
    if not counts:
        return msg("No theme fits these reports.")
    name, reports = next(iter(counts.items()))
    return sentences(
        plural(
            "The model sorts {reports} into {count} group of similar stories.",
            "The model sorts {reports} into {count} groups of similar stories.",
            len(counts),
            reports=report_count(sum(counts.values()) + rest),
        ),
        msg("The largest is “{name}” ({reports}).", name=name, reports=report_count(reports))
        if reports == max(counts.values())
        else msg("The largest that says more than a category is “{name}”, with {number}.", name=name, number=reports),
        msg("No group fits {number} of them.", number=rest) if rest else "",
    )
