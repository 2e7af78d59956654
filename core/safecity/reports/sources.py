"""Who gave an answer that is counted: the values of the `by_` columns."""

YOU = "you"
SOURCE = "source"
SEARCH = "search"
MODEL = "model"
SOURCES = (YOU, SOURCE, SEARCH, MODEL)
"""For a category or a circumstance, in the order in which they are believed."""
CLOCK, TEXT = "clock", "text"
"""For a daypart."""
