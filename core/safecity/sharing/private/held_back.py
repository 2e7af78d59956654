"""Which reports stay out of place-level figures, because a place could lead to someone's home. It fails safe."""

import json
from collections.abc import Collection
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from safecity.analysis.view import View, has
from safecity.analysis.word_search import saved_answers
from safecity.languages import ENGLISH
from safecity.models.readable import with_translations
from safecity.reports import columns as col
from safecity.reports.place_names import is_unguarded
from safecity.reports.private_incidents import PRIVATE_CLASSES, private_probability, tagged_private

BY_YOU = "by_you"
TAGGED = "tagged"
ADDRESS = "address"
UNREAD = "unread"
LIKELY = "likely"
UNPROVEN = "unproven"
UNGUARDED = "unguarded"
HOME = "home"
NEEDS_HER_LOOK = (TAGGED, HOME)
"""No answer for a whole group lets these count."""
_READS_AS_HOME = 0.5


class Clearance(NamedTuple):
    """A group of reports that the user knows to be from public places, later ones too. Blank, it is the dataset."""

    header: str = ""
    value: str = ""
    """With `header`, an answer in one of the file's own columns, such as a questionnaire's name."""
    category: str = ""
    search: str = ""

    @classmethod
    def read(cls, key: str) -> "Clearance":
        """Read a key of `Edits.public_sources`."""
        return cls(*json.loads(key))

    @property
    def key(self) -> str:
        """Names it in `Edits.public_sources`."""
        used = max((at + 1 for at, part in enumerate(self) if part), default=0)
        return json.dumps(self[:used], ensure_ascii=False)

    def holds(self, rows: pd.DataFrame) -> NDArray[np.bool_]:
        """Tell which reports are in the group."""
        if self.search:
            stories = with_translations(rows).set_axis(pd.RangeIndex(len(rows), name=col.POSITION))
            return saved_answers({"found": self.search}, stories)["found"].to_numpy(bool, na_value=False)
        if self.category:
            return has(rows, self.category).to_numpy()
        if self.header and col.extra(self.header) in rows:
            return (rows[col.extra(self.header)] == self.value).to_numpy()
        return np.full(len(rows), not self.header)


def chance_of_a_home(view: View) -> NDArray[np.floating[Any]]:
    """Give the model's chance that each report is from a home or of a relative; NaN where it cannot tell."""
    scores = view.scores
    if scores and "private_threshold" in scores.settings.details and PRIVATE_CLASSES.keys() <= scores.arrays.keys():
        return private_probability(scores.arrays)
    return np.full(len(view.table), np.nan)


def reasons_kept_out(view: View, rows: pd.DataFrame, public_sources: Collection[str] = ()) -> "pd.Series[str]":
    """Give each report's reason for staying out, or "". The user's own review overrules every other reason.

    Until the model has read the stories, all stay out: a group that she has cleared may still hold a home.
    """
    if not (view.scores and view.is_read):
        return pd.Series(UNREAD, rows.index)
    chance = chance_of_a_home(view)
    positions = col.positions(rows)
    threshold = view.scores.settings.details.get("private_threshold", 0.0)
    tagged = tagged_private(rows)
    home = chance[positions] >= _READS_AS_HOME
    cleared = [Clearance.read(key).holds(rows) for key in public_sources]
    vouched = np.any([np.zeros(len(rows), bool), *cleared], axis=0) & ~tagged & ~home
    causes = {
        "": rows[col.IN_PUBLIC].fillna(pd.Series(vouched, rows.index)),
        BY_YOU: rows[col.IN_PUBLIC].notna(),
        TAGGED: tagged,
        HOME: home,
        ADDRESS: rows[col.IS_ADDRESS],
        UNREAD: np.isnan(chance[positions]),
        LIKELY: chance[positions] >= threshold,
        UNPROVEN: ~_may_clear(view, chance < threshold)[positions],
        UNGUARDED: is_unguarded(rows[col.PLACE_NAME], rows[col.LANGUAGE]),
    }
    return pd.Series(np.select([np.asarray(cause, bool) for cause in causes.values()], list(causes), ""), rows.index)


def _may_clear(view: View, looks_public: NDArray[np.bool_]) -> "pd.Series[bool]":
    """Tell for which reports the model's "not from a home" is believed.

    That is where its reading counts, but in no language other than English in which it missed a known private story.
    """
    languages = view.table[col.READ_IN]
    passed = view.table[looks_public & languages.ne(ENGLISH)]
    missed = passed.index[~passed[col.IN_PUBLIC].fillna(True) | tagged_private(passed)]
    return view.circumstances_count & ~languages.isin(languages[missed])
