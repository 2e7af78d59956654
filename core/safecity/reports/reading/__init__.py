"""Read a user's file into the reports table, and account for every row of it.

`formats` turns bytes into a grid of text, `platforms` and `lexicon` say what its headers mean, `roles` settles which
column is what, and `values` reads the cells. `reader` runs them in that order.
"""

from safecity.reports.reading.account import Account, Cause
from safecity.reports.reading.options import ROLES, DateOrder, Layout, ReadOptions
from safecity.reports.reading.questions import (
    Choice,
    ColumnQuestion,
    DateOrderQuestion,
    Question,
    SheetQuestion,
    StorylessQuestion,
)
from safecity.reports.reading.reader import Reader, Reading, read_file, read_reports
from safecity.reports.reading.roles.uses import ColumnUse

__all__ = [
    "ROLES",
    "Account",
    "Cause",
    "Choice",
    "ColumnQuestion",
    "ColumnUse",
    "DateOrder",
    "DateOrderQuestion",
    "Layout",
    "Question",
    "ReadOptions",
    "Reader",
    "Reading",
    "SheetQuestion",
    "StorylessQuestion",
    "read_file",
    "read_reports",
]
