"""The named reasons for which a data check suspects reports."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np
import pandas as pd


class Certainty(Enum):
    """How sure a rule is that the reports are faulty."""

    PROVEN = auto()
    """A second, independent sign in the file shows the fault, so the reports are set aside."""
    LIKELY_FAULTY = auto()
    """The user is asked, and the answer that stands ready sets the reports aside."""
    LIKELY_RIGHT = auto()
    """The user is asked, and the answer that stands ready keeps the reports."""


@dataclass(frozen=True)
class Rule:
    """One reason to suspect reports. `docs/methods/data-checks.md` gives an example of each, which a test builds."""

    name: str
    certainty: Certainty
    reason: str
    """A sentence with no text from the file. Commands print it; pages show only those about one incident."""

    def __post_init__(self) -> None:
        RULES_BY_NAME[self.name] = self

    @property
    def proves(self) -> bool:
        """Whether its reports are set aside without a question."""
        return self.certainty == Certainty.PROVEN


RULES_BY_NAME: dict[str, Rule] = {}


def first_to_fire(fired: Mapping[Rule, "pd.Series[bool]"]) -> pd.Series:
    """Give the first rule that holds for each label of the series, and leave out the labels for which none does."""
    rules, holds = list(fired), pd.DataFrame(dict(enumerate(fired.values()))).astype(bool)
    holds = holds[holds.any(axis="columns")]
    return pd.Series(np.array(rules, object)[holds.to_numpy().argmax(axis=1)], holds.index, object)
