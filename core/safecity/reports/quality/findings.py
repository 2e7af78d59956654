"""What a check found, and whether the user lets it stand."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import pandas as pd

from safecity.phrases import count


class Kind(NamedTuple):
    title: str
    outcome: str
    """Follows "12 reports" in the summary."""


KINDS = {
    "copies": Kind("Copies", "not counted, as the same report is already in the file"),
    "swapped coordinates": Kind("Swapped coordinates", "moved, as latitude and longitude had changed places"),
    "fallback point": Kind("Fallback point", "taken off a point that stands for no real place"),
    "centre": Kind("Centre of a city or settlement", "taken off a point that stands for a whole city or settlement"),
    "stray point": Kind("Point outside its district", "taken off a point far from the district that they name"),
    "borrowed place": Kind("Place taken from other reports", "from such points placed approximately, by place name"),
    "city names": Kind("One city under two names", "counted under the city's usual name"),
    "impossible dates": Kind("Impossible dates", "left undated, as the date cannot be right"),
    "bulk timestamp": Kind("Entered in bulk", "left without date or time, as a whole batch was stamped at once"),
    "typing run": Kind("Typed in one sitting", "left without date or time, as the clock is the typist's"),
    "midnight": Kind("Midnight standing for no time", "left without a time, as 00:00 means that none was given"),
    "campaign day": Kind("Campaign or batch day", "still counted, but from a day far busier than usual"),
}


@dataclass(frozen=True, eq=False)
class Finding:
    key: str
    """Stays the same when more rows are added, so an overruling is kept."""
    kind: str
    title: str
    """Holds no text from the file."""
    outcome: str
    """What becomes of its rows; it follows "12 reports"."""
    detail: str
    """One sentence. It may hold place names, so show it as plain text."""
    rows: "pd.Index[Any]"
    overruled: bool


@dataclass
class Ledger:
    """Collects findings. Checks know rows by position; findings name them by the caller's labels."""

    labels: "pd.Index[Any]"
    overruled: Mapping[str, bool]
    findings: list[Finding] = field(default_factory=list)

    def upholds(self, kind: str, subject: str, rows: "pd.Index[Any]", detail: str) -> bool:
        """Record a finding, if it has rows, and say whether to act on it."""
        if rows.empty:
            return False
        key = f"{kind.replace(' ', '-')}:{subject}"
        overruled = bool(self.overruled.get(key))
        self.findings.append(Finding(key, kind, *KINDS[kind], detail, self.labels[rows.sort_values()], overruled))
        return not overruled


def summarise(findings: Iterable[Finding]) -> list[str]:
    sizes: Counter[str] = Counter()
    for finding in findings:
        sizes[finding.outcome] += 0 if finding.overruled else len(finding.rows)
    return [f"{count(size)} {outcome}." for outcome, size in sizes.items() if size]


def day_in_words(day: pd.Timestamp) -> str:
    return f"{day.day} {day.month_name()} {day.year}"
