"""Counts of the answers in a file's other columns, such as "Reported to the police?"."""

from dataclasses import dataclass

import pandas as pd

from safecity.analysis.overview import foremost, most_common
from safecity.analysis.share_wording import share_in_words
from safecity.analysis.shares import Share, answer_share
from safecity.analysis.view import has
from safecity.messages import Message, msg
from safecity.phrases import in_quotes, listed, sentences
from safecity.reports import columns as col
from safecity.reports.categories import Categories

_ANSWERS_SHOWN = 8
_MOST_TIED = 3


@dataclass(frozen=True, eq=False)
class ColumnCounts:
    """One column's answers among some reports."""

    name: str
    """The column's header in the file."""
    commonest: "pd.Series[int]"
    first: list[str]
    """The commonest answer, or several that tie."""
    share: Share
    """That of each of them."""

    @classmethod
    def of(cls, rows: pd.DataFrame, name: str) -> "ColumnCounts":
        """Count a column."""
        counts = most_common(rows, col.extra(name))
        first = foremost(counts)
        return cls(name, counts.iloc[:_ANSWERS_SHOWN], first, answer_share(rows, col.extra(name), *first[:1]))

    def in_words(self) -> Message:
        """Give the commonest answer's share of those who answered, and say what the chart leaves out."""
        if not self.first:
            return msg("Blank in every report here.")
        answers = listed(map(in_quotes, self.first))
        share = share_in_words(self.share)
        rest = self.share.whole - self.commonest.sum()
        blank = len(self.share.among) - self.share.whole
        if len(self.first) == 1:
            commonest = msg("{name}: {value}.", name=answers, value=share)
        elif len(self.first) <= _MOST_TIED:
            commonest = msg("{answers}: each in {share}.", answers=answers, share=share)
        else:
            commonest = msg("No answer is clearly the commonest.")
        return sentences(
            commonest,
            msg("Other answers, not shown: {number}.", number=rest) if rest else "",
            msg("Blank: {number}.", number=blank) if blank else "",
        )

    def by_category(self, rows: pd.DataFrame, categories: Categories) -> pd.DataFrame:
        """Count the commonest answers in each category that has any, with a row for each category's label."""
        answers = rows[col.extra(self.name)]
        counts = {name: answers[has(rows, name)].value_counts() for name in categories}
        table = pd.DataFrame(counts).reindex(self.commonest.index).fillna(0).astype(int).T
        table = table.set_axis(pd.Index(list(map(categories.label, table.index)), dtype=object))
        return table[table.any(axis="columns")]


def tallies(rows: pd.DataFrame) -> list[ColumnCounts]:
    """Count each of the file's other columns."""
    return [ColumnCounts.of(rows, name) for name in col.extra.names(rows)]
