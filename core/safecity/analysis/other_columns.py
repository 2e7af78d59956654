"""Counts of the answers in a file's other columns, such as "Reported to the police?"."""

from dataclasses import dataclass

import pandas as pd

from safecity.analysis.overview import most_common
from safecity.analysis.view import has
from safecity.phrases import count, isolated
from safecity.reports import columns as col
from safecity.reports.categories import Categories

_ANSWERS_SHOWN = 8


@dataclass(frozen=True, eq=False)
class Tally:
    """One column's answers among some reports."""

    name: str
    """The column's header in the file."""
    commonest: "pd.Series[int]"
    answered: int
    blank: int

    @classmethod
    def of(cls, rows: pd.DataFrame, name: str) -> "Tally":
        """Count a column."""
        counts = most_common(rows, col.extra(name))
        return cls(name, counts.iloc[:_ANSWERS_SHOWN], int(counts.sum()), len(rows) - int(counts.sum()))

    def in_words(self) -> str:
        """Give the commonest answer's share of those who answered, and say what the chart leaves out."""
        if not self.answered:
            return "Blank in every report here."
        most, rest = self.commonest.iloc[0], self.answered - self.commonest.sum()
        sentences = [
            f"“{isolated(self.commonest.index[0])}” in {most:,} of {count(self.answered)} with an answer "
            f"({most / self.answered:.0%}).",
            f"Rarer answers, not shown: {rest:,}." * bool(rest),
            f"Blank: {self.blank:,}." * bool(self.blank),
        ]
        return " ".join(filter(None, sentences))

    def by_category(self, rows: pd.DataFrame, categories: Categories) -> pd.DataFrame:
        """Count the commonest answers in each category that has any, with a row for each category's label."""
        answers = rows[col.extra(self.name)]
        counts = {categories.label(name): answers[has(rows, name)].value_counts() for name in categories}
        table = pd.DataFrame(counts).reindex(self.commonest.index).fillna(0).astype(int).T
        return table[table.any(axis="columns")]


def tallies(rows: pd.DataFrame) -> list[Tally]:
    """Count each of the file's other columns."""
    return [Tally.of(rows, name) for name in col.extra.names(rows)]
