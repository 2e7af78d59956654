"""Whether a row of a newer file and a known report are one, from their ids, stories, dates and places together."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from rapidfuzz.distance import Indel, LCSseq

from safecity.messages import Message, msg
from safecity.words import word_keys
from safecity.workspace.updates import trace

Flags = NDArray[np.bool_]
_COMPARED_CHARACTERS = 2000
_ALIKE, _NEARLY_SAME = 0.6, 0.85
RULE = "rule"


@dataclass(frozen=True)
class WholeFile:
    """What the rows that matched exactly show about the file as a whole."""

    ids_hold: bool
    """Some reports kept their ids, and none was renumbered."""
    renumbered: bool
    whole: bool
    """The file repeats most of the dataset. A report that it lacks was then changed or removed, most likely."""


def story_likeness(one: str, other: str) -> float:
    """Give from 0 to 1 how much of their wording two stories share, in order.

    >>> story_likeness("he stared at me", "He stared at us."), story_likeness("he stared", "lights were out")
    (0.75, 0.0)
    """
    one = one[:_COMPARED_CHARACTERS]
    other = other[:_COMPARED_CHARACTERS]
    first, second = word_keys(one), word_keys(other)
    if not (shorter := min(len(first), len(second))):
        return 0.0
    shared = LCSseq.similarity(first, second)
    # One may have been cut short or added to; and letters catch spelling, and scripts without spaces.
    contained = 0.9 * shared / shorter if shorter >= trace.TELLING_WORDS else 0
    letters = Indel.normalized_similarity(one, other, score_cutoff=0.9)
    return max(2 * shared / (len(first) + len(second)), contained, letters)


class Resemblance:
    """How each of some rows compares with one known report. Its facts are the day, the time, and the place or point."""

    def __init__(self, rows: pd.DataFrame, known: pd.DataFrame, id_in_use: Flags, whole_file: WholeFile) -> None:
        agrees, differs = {}, {}
        for name in (trace.SOURCE, trace.STORY, *trace.FACTS):
            one, other = rows[name].to_numpy(), known[name].to_numpy()
            both = (one != trace.UNKNOWN) & (other != trace.UNKNOWN)
            agrees[name], differs[name] = both & (one == other), both & (one != other)
        same_spot = agrees[trace.PLACE] | agrees[trace.POINT]
        other_spot = ~same_spot & (differs[trace.PLACE] | differs[trace.POINT])
        self.agree = np.sum([agrees[trace.DAY], agrees[trace.TIME], same_spot], axis=0)
        """How many of the three facts are the same."""
        self.clash = np.sum([differs[trace.DAY], differs[trace.TIME], other_spot], axis=0)
        """How many differ. One that either side lacks does neither."""
        self.no_clash = self.clash == 0
        self.mostly_agree = (self.clash <= 1) & (self.agree >= self.clash)
        self.same_day = agrees[trace.DAY]

        self.ids_hold, self.whole = whole_file.ids_hold, whole_file.whole
        self.same_id = agrees[trace.SOURCE] & (not whole_file.renumbered)
        self.told_apart = differs[trace.SOURCE] & ~id_in_use & self.ids_hold
        """A source whose ids hold has given the row an id of its own."""

        words = np.minimum(rows[trace.WORDS].to_numpy(), known[trace.WORDS].to_numpy())
        self.storyless = words == 0
        """One of the two has no story."""
        self.taken_out = (rows[trace.WORDS].eq(0) & rows["text"].ne("")).to_numpy()
        """The row has a note such as [removed] for a story."""
        self.unseen = self.storyless | ((known["text"] == "").to_numpy() & ~agrees[trace.STORY])
        """The stories cannot be compared, as when the report is only a trace."""
        self.telling = words >= trace.TELLING_WORDS
        """Both stories are too long to be alike by chance."""
        likeness = np.array(list(map(story_likeness, rows["text"].tolist(), known["text"].tolist())), float)
        self.like = np.where(self.storyless, 0, np.where(agrees[trace.STORY], 1, likeness))
        self.alike = self.like >= _ALIKE
        self.nearly_same = self.telling & (self.like >= _NEARLY_SAME)
        self.same_story = self.telling & (self.like == 1)


@dataclass(frozen=True)
class MatchRule:
    """One way in which a row is recognised as a known report."""

    name: Message
    """As the preview shows it."""
    example: str
    holds: Callable[[Resemblance], Flags]


IDENTICAL = MatchRule(
    msg("Same story, date, time and place"), "Only its tags have changed.", lambda e: (e.like == 1) & e.no_clash
)
"""`matching` pairs these rows before any is judged."""
BY_ID = (
    MatchRule(
        msg("Same id and story"), "Its date, time and place were all corrected.", lambda e: e.same_id & e.same_story
    ),
    MatchRule(
        msg("Same id, nearly the same story, and a fact in common"),
        "A name was taken out, and the date and time were corrected.",
        lambda e: e.same_id & e.nearly_same & (e.agree >= 1),
    ),
    MatchRule(
        msg("Same id, a similar story, most facts in common"),
        "The story was shortened, and the time was corrected.",
        lambda e: e.same_id & e.alike & e.mostly_agree,
    ),
    MatchRule(
        msg("Same id, date, time and place"),
        "The story was written anew, or translated.",
        lambda e: e.same_id & e.no_clash & (e.agree >= (2 if e.ids_hold else 3)),
    ),
    MatchRule(
        msg("Same id, no story to compare"),
        "The story was cleared, and only the date is given.",
        lambda e: e.same_id & e.no_clash & e.storyless & (e.ids_hold | (e.agree >= 1)),
    ),
)
BY_CONTENT = (
    MatchRule(
        msg("A similar story, and no fact differs"),
        "In a file with no ids, the story was shortened.",
        lambda e: (
            e.alike & e.no_clash & ((e.agree == 3) | (e.whole & ((e.agree >= 1) | (e.telling & (e.like >= 0.75)))))
        ),
    ),
    MatchRule(
        msg("Nearly the same story, two facts in common"),
        "In one week's file with no times, a name was taken out.",
        lambda e: e.nearly_same & e.no_clash & (e.agree >= 2),
    ),
    MatchRule(
        msg("Nearly the same story, one fact corrected"),
        "In a full export, a name was taken out and the time was corrected.",
        lambda e: e.nearly_same & e.whole & (e.agree >= 2),
    ),
    MatchRule(
        msg("The same long story"),
        "In a full export, the date and time were corrected.",
        lambda e: e.same_story & (e.no_clash | (e.whole & (e.agree >= 1))),
    ),
    MatchRule(
        msg("Same date, time and place, no story to compare"),
        "In a file with no ids, the story became [removed].",
        lambda e: e.storyless & e.no_clash & ((e.agree == 3) | (e.taken_out & e.whole & (e.agree == 2))),
    ),
)
"""These are sure unless the source has told the two apart."""
DOUBTFUL = (
    MatchRule(
        msg("Much the same, under a new id"),
        "Someone sent her story again, with a word changed.",
        lambda e: np.any([rule.holds(e) for rule in BY_CONTENT], axis=0),
    ),
    MatchRule(
        msg("Same id, but much else differs"),
        "The story was written anew, and the time was corrected.",
        lambda e: e.same_id & e.ids_hold & (e.no_clash | (e.agree >= 1) | (e.like >= 0.4) | e.storyless),
    ),
    MatchRule(
        msg("Same facts, another story"),
        "In a file with no ids, the story was written anew.",
        lambda e: e.no_clash & (e.agree >= 2) & (e.whole | e.unseen | e.alike | (e.agree == 3)) & ~e.told_apart,
    ),
    MatchRule(
        msg("Two facts in common with a report that the file lacks"),
        "In a full export with no ids, the story was written anew and the time was corrected.",
        lambda e: e.whole & (e.agree >= 2) & (e.storyless | ~e.unseen | e.same_day) & ~e.told_apart,
    ),
    MatchRule(
        msg("A story similar to one that the file lacks"),
        "In a full export with no ids or times, the story was shortened and the place was corrected.",
        lambda e: e.alike & e.whole & e.mostly_agree & ~e.told_apart,
    ),
    MatchRule(
        msg("Nearly the same story, with other facts"),
        "In a full export with no ids, the date, time and place were all corrected.",
        lambda e: e.nearly_same & ((e.agree >= 2) | (e.whole & (e.like == 1))),
    ),
)
"""The user is asked about these."""


def judge(rows: pd.DataFrame, known: pd.DataFrame, id_in_use: Flags, whole_file: WholeFile) -> pd.DataFrame:
    """Give each pair's `strength`, the first `RULE` that holds for it or None, and whether that is `sure`.

    `rows` and `known` hold the pairs' hashes and `text`, which is "" for a trace. `id_in_use` says whether the row's id
    is that of any known report.
    """
    resemblance = Resemblance(rows, known, id_in_use, whole_file)
    sure = {rule: rule.holds(resemblance) for rule in BY_ID}
    sure |= {rule: rule.holds(resemblance) & ~resemblance.told_apart for rule in BY_CONTENT}
    every = sure | {rule: rule.holds(resemblance) for rule in DOUBTFUL}
    first = np.select(list(every.values()), list(range(len(every))), len(every))
    strength = resemblance.like + (resemblance.agree - resemblance.clash) / 4 + resemblance.same_id / 2
    return pd.DataFrame(
        {"strength": strength, RULE: np.array([*every, None], object)[first], "sure": first < len(sure)}
    )
