"""Read a user's file into the reports table, and account for every row of it.

`formats` turns bytes into a grid of text, `platforms` and `lexicon` say what its headers mean, `roles` settles which
column is what, and `values` reads the cells. `reader` runs them in that order.
"""

from safecity.reports.reading.account import Cause
from safecity.reports.reading.options import DateOrder, Layout, ReadOptions
from safecity.reports.reading.questions import Question
from safecity.reports.reading.reader import Reader, Reading, read_file, read_reports

__all__ = ["Cause", "DateOrder", "Layout", "Question", "ReadOptions", "Reader", "Reading", "read_file", "read_reports"]
