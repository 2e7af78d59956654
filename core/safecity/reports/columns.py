"""Every column of the reports table, declared once, under the stage that adds it.

Import it as `col`. A table of a later stage holds all the columns of the earlier ones.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from safecity.geography.points import POINT
from safecity.reports.circumstances import CIRCUMSTANCES


@dataclass(frozen=True)
class Family:
    """Columns that share a prefix, such as one for each category.

    >>> tag("groping"), tag.names(["text", "tag_groping", "tag_place_type"])
    ('tag_groping', ['groping'])
    """

    prefix: str
    dtype: str

    def __call__(self, name: str) -> str:
        """Name one member's column."""
        return self.prefix + name

    def each(self, names: Iterable[str]) -> list[str]:
        """Name several members' columns."""
        return [self(name) for name in names]

    def names(self, columns: Iterable[Any]) -> list[str]:
        """List the members that a table has. A column that is declared in its own right is no member."""
        own = (name for name in map(str, columns) if name.startswith(self.prefix) and name not in _DECLARED)
        return [name.removeprefix(self.prefix) for name in own]


@dataclass(frozen=True)
class Schema:
    """The columns that a table has at one stage, with their pandas types."""

    earlier: "Schema | None" = None
    own_dtypes: dict[str, str] = field(default_factory=dict)
    own_families: list[Family] = field(default_factory=list)

    def column(self, name: str, dtype: str) -> str:
        """Declare a column, and return its name."""
        self.own_dtypes[name] = dtype
        return name

    def family(self, prefix: str, dtype: str) -> Family:
        """Declare a family of columns."""
        self.own_families.append(Family(prefix, dtype))
        return self.own_families[-1]

    @property
    def dtypes(self) -> dict[str, str]:
        """The type of each column that every such table has."""
        return (self.earlier.dtypes if self.earlier else {}) | self.own_dtypes

    @property
    def families(self) -> list[Family]:
        """The families of which such a table may have any members."""
        return (self.earlier.families if self.earlier else []) + self.own_families

    def dtypes_for(self, columns: Iterable[Any]) -> dict[str, str]:
        """Give the declared columns' types, and those of the family members among `columns`."""
        columns = list(columns)
        return self.dtypes | {each(name): each.dtype for each in self.families for name in each.names(columns)}

    def check(self, table: pd.DataFrame) -> pd.DataFrame:
        """Return the table if it has exactly the declared columns and types, and raise `TypeError` if not."""
        declared = self.dtypes_for(table.columns)
        found = {str(name): str(each) for name, each in table.dtypes.items()}
        faults = [
            f"'{name}' is {found.get(name, 'missing')}, and declared as {declared.get(name, 'nothing')}"
            for name in declared | found
            if declared.get(name) != found.get(name)
        ]
        if faults or table.columns.has_duplicates:
            raise TypeError(f"The table breaks its schema: {'; '.join(faults) or 'a column stands twice'}.")
        return table


# What the source said. Where it says nothing, a text is "" and any other value is missing.
SOURCE = Schema()
ID = SOURCE.column("id", "str")
TEXT = SOURCE.column("text", "str")
TRANSLATION = SOURCE.column("translation", "str")  # the story in English, where the file gives that too
DATE = SOURCE.column("date", "datetime64[s]")  # the incident's day
TIME = SOURCE.column("time", "Int16")  # minutes after midnight on the local clock
SAYS_AM = SOURCE.column("says_am", "boolean")  # True where the clock was written with "am" or words that mean it
LATITUDE, LONGITUDE = (SOURCE.column(name, "float64") for name in POINT)
PLACE = SOURCE.column("place", "str")
CITY = SOURCE.column("city", "str")
COUNTRY = SOURCE.column("country", "str")
REPORTER = SOURCE.column("reporter_number", "Int32")  # equal for one person's reports, and says nothing else of her
TAGS = SOURCE.column("tags", "str")  # forms by name and other tags as written, sorted and joined by "|"
SPELLINGS = SOURCE.column("spellings", "str")  # the tags that were understood as forms, as written and joined by "|"
LINE = SOURCE.column("line", "Int64")  # where the report stands in its source, which is the order of entry
SPLIT = SOURCE.column("split", "str")  # train, dev or test, in the corpus
SPANS = SOURCE.column("spans", "str")  # JSON [[kind, start, end], ...]
OF_THE_STORY = (TRANSLATION, SPANS)  # these go when the story changes
tag = SOURCE.family("tag_", "boolean")  # whether a person put the report in a category
ANNOTATED = {name: SOURCE.column(tag(name), "str") for name in CIRCUMSTANCES}  # classes joined by "|"
extra = SOURCE.family("extra:", "str")  # a file's other columns, kept to filter by

# What the user has said since. From here on, her correction stands in `tag`, and what she mended in its column.
EDITED = Schema(SOURCE)
source_tag = EDITED.family("source_tag_", "boolean")
correction = EDITED.family("corrected_", "boolean")
STANDING_TAGS = EDITED.column("standing_tags", "str")  # `tags`, after her corrections and her edits to categories
IN_PUBLIC = EDITED.column("in_public", "boolean")  # her review: whether it may count towards a place in the brief
mended = EDITED.family("mended_", "bool")  # whether a column of the source holds her value
LEFT_OUT = EDITED.column("left_out", "bool")

# What the data checks found. From here on, a date, time or point that cannot be trusted is missing.
CHECKED = Schema(EDITED)
COUNTED = CHECKED.column("counted", "bool")  # False for a copy, a repeat of an incident, and in a view one left out
CAMPAIGN = CHECKED.column("campaign", "bool")  # dated on a day far busier than its city's usual ones
PLACE_NAME = CHECKED.column("place_name", "str")  # the first meaningful part of the place, in one spelling
PRECISION = CHECKED.column("precision", "str")  # exact, approximate, city or unplaced; the last two have no point
IS_ADDRESS = CHECKED.column("is_address", "bool")  # the place's name may be someone's home
ONE_PLACE = CHECKED.column("one_place", "boolean")  # of a suspected point: False while in doubt, True on her word
DOUBTED_TIME = CHECKED.column("doubted_time", "bool")  # its clock counts among the known times, and speaks for no hour
INCIDENT = CHECKED.column("incident", "Int32")  # equal for reports that may be of one incident, until she says

# What the model said, and the answers that every page counts.
VIEW = Schema(CHECKED)
STATUS = VIEW.column("status", "str")  # "ok", or why the model did not read the story
LANGUAGE = VIEW.column("language", "str")  # the story's, as `safecity.languages` names it; "" until it is read
READ_IN = VIEW.column("read_in", "str")  # the language that was scored: English for a translation, "" for none
SUGGESTED = VIEW.column("suggested", "bool")  # whether any of its predictions is unproven, and so in no count
probability = VIEW.family("p_", "float32")
prediction = VIEW.family("pred_", "Int8")
has = VIEW.family("has_", "boolean")  # the tag, else the prediction
by = VIEW.family("by_", "category")  # who gave a category's, circumstance's or daypart's answer: see `sources`
HARASSER_ROLE, HARASSER_NUMBER, HARASSER_AGE, PLACE_TYPE, TIME_OF_DAY = (
    VIEW.column(name, "str") for name in CIRCUMSTANCES
)  # one class or "", from the source, else the model
DAY = VIEW.column("day", "datetime64[s]")  # the trusted date, else the one entered, which tells sittings apart
HOUR = VIEW.column("hour", "Int16")
BAND = VIEW.column("band", "str")
WEEKDAY = VIEW.column("weekday", "str")
DAYPART = VIEW.column("daypart", "str")  # from the clock, else from the story's words
_DECLARED = frozenset(VIEW.dtypes)

POSITION = "report_position"
"""The name of a view's index, which is each report's row in the whole table."""


def positions(rows: "pd.DataFrame | pd.Series[Any] | pd.Index") -> pd.Index:
    """Give the positions of some of a view's reports, by which to look them up in what was made from all of them.

    Raises `TypeError` once the index has been reset, merged away or replaced, as it would then point at other reports.
    """
    index = rows if isinstance(rows, pd.Index) else rows.index
    if index.name != POSITION:
        raise TypeError("These reports have lost the view's index; select them without resetting it.")
    return index
