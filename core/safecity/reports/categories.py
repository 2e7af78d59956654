"""Categories of report. A dataset or a model may have any; the eleven forms come with labels and colours."""

import unicodedata
import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache, partial

import regex

from safecity.errors import SafeCityError
from safecity.messages import msg, msg_as
from safecity.phrases import in_quotes, isolated, reworded
from safecity.reports.circumstances import CIRCUMSTANCES
from safecity.reports.spelling import plain

SITUATION = "situation:"
_CAPITALISED = regex.compile(r"\b\p{Lu}\p{Ll}+\b")


def situation_in(search: str) -> str:
    """Give the id of the situation that a saved search stands for; "" for a search by words."""
    return search.removeprefix(SITUATION) if search.startswith(SITUATION) else ""


@dataclass(frozen=True)
class Category:
    """Something that a report is or is not, such as groping."""

    name: str
    """What it is stored and exported under."""
    label: str
    colour: str
    seeds: tuple[str, ...] = ()
    """Words from which to start exploring its vocabulary."""
    meaning: str = ""
    """In everyday words, where the label may not be."""
    is_act: bool = True
    """False for a condition of the place, or a detail that a search finds, which no harasser does."""
    is_own: bool = False
    """Whether the dataset's tags use it, or the user made it."""
    is_apart: bool = False
    """True for a model's label that a tagged dataset never uses. Pages show it apart, as the model's reading."""
    is_vague: bool = False
    """True for one such as "Other", which is counted and tells nothing of what happened."""
    is_hidden: bool = False
    """True for one that she hid, or merged into another. It has no answers."""
    may_be_shared: bool = True
    """False while its label may be a reporter's own words, until the user has approved it."""
    search: str = ""
    """The words that find its stories, for one that the user made from a search. They are never shared.

    For one that she saved from a listed situation, it is `SITUATION` and that situation's id.
    """

    @property
    def situation(self) -> str:
        """The id of the situation that it was saved from, or ""."""
        return situation_in(self.search)

    @property
    def plain_label(self) -> str:
        """Its label, without the remark that it is a condition."""
        return _POOR_LIGHTING if self.label == FORMS["poor_lighting"].label else self.label

    @property
    def rank(self) -> int:
        """Lists give the leading categories first (0), then the vague ones, then those that stand apart."""
        return 2 if self.is_apart else int(self.is_vague)


# Colours come from the Okabe-Ito and Paul Tol palettes, both made for colour-blind readers.
FORMS = {
    form.name: form
    for form in (
        Category("commenting", msg("Commenting"), "#0072B2", ("comments", "vulgar", "teasing"), msg("sexual remarks")),
        Category("ogling", msg("Ogling"), "#E69F00", ("staring", "ogling", "looks"), msg("staring or leering")),
        Category("groping", msg("Groping"), "#009E73", ("touched", "groped", "grabbed"), msg("unwanted touching")),
        Category("catcalling", msg("Catcalling"), "#56B4E9", ("whistling", "catcalls"), msg("whistles or calls")),
        Category("sexual_invites", msg("Sexual invites"), "#CC79A7", ("invites", "asked"), msg("asking for sex")),
        Category("stalking", msg("Stalking"), "#D55E00", ("followed", "stalking"), msg("following you")),
        Category("taking_pictures", msg("Taking pictures"), "#999933", ("pictures", "phone")),
        Category(
            "indecent_exposure",
            msg("Indecent exposure"),
            "#AA4499",
            ("masturbating", "pants"),
            msg("showing private parts"),
        ),
        Category("sexual_assault", msg("Sexual assault"), "#882255", ("raped", "forced")),
        Category("robbery", msg("Robbery"), "#6655CC", ("snatched", "bag")),
        Category("poor_lighting", msg("Poor lighting (a condition)"), "#888888", ("dark",), is_act=False),
    )
}
PAPER_FORMS = ("commenting", "ogling", "groping")
OTHER = "other"
"""The category of what reporters typed, where the file has no such choice of its own."""
TYPED_ANSWERS = "typed_answers"
"""The same where it has one, whose count must stay the file's."""
_POOR_LIGHTING = msg("Poor lighting")
_BUILT_IN_LABELS: dict[str, list[str]] = {name: [form.label] for name, form in FORMS.items()} | {
    "poor_lighting": [FORMS["poor_lighting"].label, _POOR_LIGHTING],
    OTHER: [msg_as("a category", "Other")],
    "others": [msg_as("a category", "Others")],
    # Translators: the category of answers that reporters typed, in place of choosing from a list.
    TYPED_ANSWERS: [msg("Typed answers")],
}
OWN_COLOURS = (
    "#223399", "#775511", "#AACCAA", "#77DDFF", "#8888EE", "#662233", "#EEBB55", "#AA3366", "#AAAA77", "#668844",
    "#DD88CC", "#4477DD", "#880000", "#2255AA", "#AA77BB", "#996688", "#662277", "#664488", "#CC99FF", "#DD6677",
    "#88BBAA", "#CCBBDD", "#995544", "#992244", "#FF8855", "#335533", "#55AABB", "#BB5500", "#885588", "#773366",
    "#88DD88", "#CC9922", "#EEAA22", "#77AA99", "#AABB88", "#770055", "#BB8855", "#1166AA", "#669999", "#CC5566",
    "#6677AA", "#334411", "#CC7700", "#BB88DD", "#00BBFF", "#559922", "#8877CC", "#007744", "#DD99DD", "#997799",
)  # fmt: skip
"""Each was chosen to lie farthest from the forms' and the earlier ones, with and without colour blindness."""
_RESERVED_NAMES = {*CIRCUMSTANCES, "daypart", "trend"}
"""Columns and tests that stand beside the categories' have these names."""


@lru_cache(maxsize=8192)
def name_for(tag: str) -> str:
    """Give the name under which a tag or label is stored and exported. Case, accents and punctuation do not matter.

    >>> name_for("Phone Calls"), name_for("Acoso físico"), name_for("धमकी देना"), name_for("Time of day")
    ('phone_calls', 'acoso_fisico', 'धमकी_देना', 'time_of_day_tag')
    """
    words = regex.findall(r"[\p{L}\p{N}][\p{L}\p{M}\p{N}]*", unicodedata.normalize("NFC", plain(tag)))
    name = "_".join(words) or f"sign_{zlib.crc32(tag.encode()):x}"
    return f"{name}_tag" if name in _RESERVED_NAMES else name


def label_for(name: str, spelling: str) -> str:
    """Give a category's built-in label, which can be translated, if that is all the spelling says; else the spelling.

    >>> label_for("sexual_invites", "SEXUAL-INVITES"), label_for("groping", "Bad touch")
    ('Sexual invites', 'Bad touch')
    """
    return next((each for each in _BUILT_IN_LABELS.get(name, ()) if name_for(each) == name_for(spelling)), spelling)


def as_a_label(tag: str) -> str:
    """Write a tag or a name with spaces between its words and a capital first."""
    words = " ".join(tag.replace("_", " ").split())
    return words[:1].upper() + words[1:]


class Categories(dict[str, Category]):
    """Some categories by name, in the order in which they are listed. Any other name gets its usual description.

    >>> categories = Categories.named(["phone_calls", "poor_lighting"])
    >>> [categories.in_words(name) for name in categories]
    ['poor lighting', 'phone calls']
    """

    @classmethod
    def named(cls, names: Iterable[str]) -> "Categories":
        """Describe some names, the forms first. Raises `SafeCityError` for a reserved name."""
        wanted = dict.fromkeys(names)
        if taken := [name for name in wanted if name in _RESERVED_NAMES]:
            raise SafeCityError(
                msg("A category cannot be called '{name}', which has another meaning here.", name=taken[0])
            )
        return cls({name: cls()[name] for name in [*(name for name in FORMS if name in wanted), *wanted]})

    def __missing__(self, name: str) -> Category:
        colour = OWN_COLOURS[zlib.crc32(name.encode()) % len(OWN_COLOURS)]
        return FORMS.get(name) or Category(name, label_for(name, as_a_label(name)), colour)

    def where(self, test: Callable[[Category], object]) -> "Categories":
        """Give those that pass a test, in the same order."""
        return Categories({name: each for name, each in self.items() if test(each)})

    @property
    def leading(self) -> "Categories":
        """Those that headlines and findings speak of: none that is vague or stands apart."""
        return self.where(lambda each: each.rank == 0)

    def marked(self, name: str) -> str:
        """Give a category's label for a list in which the model's stand among hers."""
        return (
            msg("{category} (model's reading)", category=self.label(name)) if self[name].is_apart else self.label(name)
        )

    def label(self, name: str) -> str:
        """Give a category's name for a heading, a control or a chart."""
        return self[name].label

    def in_words(self, name: str) -> str:
        """Give a category's name as it stands within a sentence. Capitals such as those of "FIR" or "WhatsApp" stay."""
        if self[name].situation:  # its label may be a clause, such as "Nobody helped"
            return in_quotes(self[name].label)
        return reworded(isolated(self[name].plain_label), partial(_CAPITALISED.sub, lambda word: word[0].lower()))
