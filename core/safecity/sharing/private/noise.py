"""Perturbed counts: a little noise, then rounding to five.

The noise looks random to a reader, and is the same wherever and however often the same reports are counted. It is
seeded by all the reports that a brief covers. Were it seeded by a count's own reports alone, a figure would change only
if a new report were in it, and so tell what that report says.
"""

import hashlib
from typing import Any

import numpy as np
import pandas as pd

from safecity.analysis.shares import Flags
from safecity.errors import SafeCityError
from safecity.reports import columns as col
from safecity.reports.table import text_keys
from safecity.sharing.summary import MINIMUM, STEP

Members = Any
"""A yes or no for each report, as an array or a column."""
_LARGEST_ERROR = STEP - 1
_SECRET_BITS = 30
"""More than a small brief's figures can tell, so that a reader cannot check a guess at the reports against them."""
_BITS_A_MOMENT = 4
"""A low estimate for a date, time and point that no other report has. A letter of a story counts as one bit."""


class Tally:
    """Counts of the reports that one brief covers. Each person counts once, so that nobody meets the minimum alone."""

    def __init__(self, rows: pd.DataFrame, written: pd.DataFrame, minimum: int, *, is_whole: bool = False) -> None:
        """`written` has the same reports as `as_written` gives them. Only a whole dataset's total is exact."""
        if minimum < MINIMUM:
            raise SafeCityError(f"The smallest count in a brief can be raised, but not set below {MINIMUM}.")
        self.rows, self.minimum, self._is_whole = rows, minimum, is_whole
        self.everyone: Flags = np.ones(len(rows), bool)
        self._people, known = pd.factorize(written["person"].to_numpy())
        self.repeats = len(rows) - len(known)
        """The further reports of people who sent several."""
        self._hashes = written["hash"].to_numpy()
        # A reader could try every table of tick boxes. The order of their rows is then the one secret that they have.
        ordered = self._hashes if _is_guessable(written) else np.sort(self._hashes)
        self._seed = hashlib.blake2b(ordered.astype("<u8").tobytes()).digest()
        self._ceiling = len(known) + STEP
        self.total = (len(known) >= minimum) * len(known) if is_whole else self.shown(self.everyone) or 0
        """As printed; 0 where nothing may be."""
        self._ceiling = self.total - self.total % STEP

    def size(self, members: Members) -> int:
        """Count the people behind some of the reports, for a decision and never for print."""
        flags = np.asarray(members, bool)
        return int(np.count_nonzero(np.bincount(self._people[flags]) if self.repeats else flags))

    def draw(self, members: Members, options: int, purpose: str = "count") -> int:
        """Give a whole number under `options`, which is always the same for the same reports and purpose."""
        key = int(self._hashes[np.asarray(members, bool)].sum())
        return int.from_bytes(hashlib.blake2b(f"{key} {purpose}".encode(), key=self._seed).digest()[:8]) % options

    def _blurred(self, members: Members, size: int) -> tuple[int, int]:
        """Give a count with noise of -2 to 2, and that as it is printed."""
        noisy = size + self.draw(members, STEP) - STEP // 2
        return noisy, min(STEP * round(noisy / STEP), self._ceiling)

    def about(self, members: Members) -> int:
        """Count as for print: within 4 of the truth, and never above the total."""
        return self._blurred(members, self.size(members))[1]

    def shown(self, members: Members) -> int | None:
        """Count as for print, or give None for too few people.

        A count must reach the minimum with its noise too, or the mere arrival of a row would tell of the fifth report.
        """
        if (size := self.size(members)) < self.minimum:
            return None
        noisy, printed = self._blurred(members, size)
        return printed if min(noisy, printed) >= self.minimum else None

    def is_most(self, part: Members, whole: Flags) -> bool:
        """Tell whether the printed counts prove that a part is over half of some reports, whatever their noise.

        To look at the true counts would tell a reader on which side of a half they lie.
        """
        most_in_whole = self.total if whole.all() and self._is_whole else self.about(whole) + _LARGEST_ERROR
        return 2 * (self.about(np.asarray(part, bool) & whole) - _LARGEST_ERROR) > most_in_whole

    def rank(self, members: Members) -> tuple[int, int]:
        """Give a key that sorts groups by their printed counts, largest first. Ties fall by lot."""
        return -self.about(members), self.draw(members, 2**32, "order")


def as_written(edited: pd.DataFrame, people: Any) -> pd.DataFrame:
    """Give what a `Tally` needs of each report, from the reports before any data check and each one's person.

    Its `hash` is of what it says. Ids, lines, predictions and the user's names for things have no part in that.
    """
    corrected = pd.Series("", edited.index, "str")
    for name in sorted(col.correction.names(edited)):
        corrected += edited[col.correction(name)].map({True: f"+{name}", False: f"-{name}"}).fillna("").astype("str")
    numbers = (
        edited[col.DATE].to_numpy("datetime64[D]").astype(np.int64),
        edited[col.TIME].to_numpy(np.int64, na_value=-1),
        *((1e5 * edited[name]).round().fillna(0).to_numpy(np.int64) for name in (col.LATITUDE, col.LONGITUDE)),
    )
    words = (text_keys(edited[col.TEXT]), text_keys(edited[col.PLACE]), edited[col.TAGS], corrected)
    said = zip(*(each.tolist() for each in numbers), *(each.tolist() for each in words), strict=True)
    digests = (hashlib.blake2b("\t".join(map(str, each)).encode(), digest_size=8).digest() for each in said)
    moments = edited[[col.DATE, col.TIME, col.LATITUDE, col.LONGITUDE]]
    return edited[[]].assign(
        person=people,
        hash=np.frombuffer(b"".join(digests), "<u8"),
        story=edited[col.TEXT].factorize()[0],
        story_bits=edited[col.TEXT].str.len(),
        moment=moments.groupby(list(moments), dropna=False).ngroup(),
        moment_bits=_BITS_A_MOMENT * moments.notna().any(axis="columns"),
    )


def _is_guessable(written: pd.DataFrame) -> bool:
    """Tell whether the stories and moments that only one report has are too few to keep the noise secret."""

    def bits(part: str) -> int:
        codes = written[part].to_numpy()
        return int(written[f"{part}_bits"].to_numpy()[np.bincount(codes)[codes] == 1].sum())

    return bits("story") + bits("moment") < _SECRET_BITS
