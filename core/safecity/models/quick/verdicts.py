"""Whether a category was learnt well enough to be predicted."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from safecity.models.base import Settings

FEWEST_EXAMPLES = 10
"""Of yes, and of no. With fewer, a good result could well be luck."""
_LEAST_SHARE = 0.5
_LEAST_KAPPA = 0.4
_CLEAR_GAIN = 0.6
"""In F1, over the root of the number tagged yes. A smaller lead over the encoder is often luck."""


class Confusion(NamedTuple):
    """Answers set against tags."""

    found: int
    missed: int
    wrongly_marked: int
    rightly_left: int

    @classmethod
    def of(cls, tagged: NDArray[np.bool_], said: NDArray[np.bool_]) -> "Confusion":
        """Count the four outcomes."""
        return cls(*(int((tags & answers).sum()) for tags in (tagged, ~tagged) for answers in (said, ~said)))

    @property
    def f1(self) -> float:
        """The harmonic mean of precision and recall."""
        return 2 * self.found / max(2 * self.found + self.missed + self.wrongly_marked, 1)

    @property
    def is_good_enough(self) -> bool:
        """Whether it finds half, is right half the time, and is well above chance, which a common tag makes easy.

        >>> Confusion(12, 8, 8, 172).is_good_enough, Confusion(65, 15, 15, 5).is_good_enough
        (True, False)
        """
        found, missed, wrong, left = self
        by_chance = (found + wrong) * (wrong + left) + (found + missed) * (missed + left)
        kappa = 2 * (found * left - missed * wrong) / max(by_chance, 1)
        return found >= _LEAST_SHARE * (found + max(missed, wrong)) and kappa >= _LEAST_KAPPA


class Outcome(StrEnum):
    """What came of trying to learn a category."""

    LEARNT = "learnt"
    NO_BETTER = "no better"
    """The encoder knew it already, and does about as well."""
    NOT_WELL = "not well"
    TOO_FEW = "too few"


@dataclass(frozen=True)
class Verdict:
    """How one category did on stories that were hidden from the learning."""

    yes: int
    no: int
    """Both count a story and its retellings once."""
    learnt: Confusion | None = None
    encoder: Confusion | None = None
    """The encoder's own answers on the same stories, if it has the category."""

    @property
    def outcome(self) -> Outcome:
        """Only what is `LEARNT` is predicted by the new model; the rest is left as the encoder has it."""
        if not self.learnt or min(self.yes, self.no) < FEWEST_EXAMPLES:
            return Outcome.TOO_FEW
        if self.encoder and self.learnt.f1 - self.encoder.f1 < _CLEAR_GAIN / self.yes**0.5:
            return Outcome.NO_BETTER
        return Outcome.LEARNT if self.learnt.is_good_enough else Outcome.NOT_WELL


def verdicts_of(settings: Settings) -> dict[str, Verdict]:
    """Give a quick model's verdicts by category."""
    return {
        name: Verdict(each["yes"], each["no"], *(each[who] and Confusion(*each[who]) for who in ("learnt", "encoder")))
        for name, each in settings.details["verdicts"].items()
    }


def tried_categories(settings: Settings) -> list[str]:
    """List the categories that a quick model has weights for, whether or not they do well enough to be predicted."""
    return [name for name, verdict in verdicts_of(settings).items() if verdict.learnt]


def laid_over(encoder: Settings, own: Settings) -> Settings:
    """Give a quick model the encoder's settings for all that it did not learn, the rule for private stories too."""
    learnt = {name: own.thresholds[name] for name, each in verdicts_of(own).items() if each.outcome is Outcome.LEARNT}
    possible = encoder.details.get("possible_thresholds", {}) | {name: each / 2 for name, each in learnt.items()}
    return replace(
        own,
        labels=list(dict.fromkeys([*encoder.labels, *learnt])),
        thresholds=encoder.thresholds | learnt,
        details=own.details | encoder.details | {"possible_thresholds": possible},
    )
