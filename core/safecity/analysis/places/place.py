"""What a place is, for the Map, the patterns, the commands and the brief alike."""

from dataclasses import dataclass, field
from typing import Literal

import numpy as np
import pandas as pd

from safecity.geography.local_names import as_name, town_name
from safecity.messages import Message
from safecity.phrases import in_a_row
from safecity.reports import columns as col

EXACT = "exact"
APPROXIMATE = "approximate"
NEIGHBOURHOOD = "neighbourhood"
NAME = "name"
AREA = "area"

Grouping = Literal["spots", "names", "areas"]


@dataclass(frozen=True, eq=False)
class Places:
    """Where each report is. Find them in the whole dataset, so that they hold still while filters change counts."""

    grouping: Grouping
    labels: "pd.Series[int]"
    """The place of each report that has one. Only areas overlap, and a report then stands once for each."""
    table: pd.DataFrame
    """By label: its name as `place`, which no other in its `city` has, `latitude`, `longitude` and `precision`;
    and `silent_since`, its last day if it has long had no report of any kind, whatever the filters.
    `shown` is that name for a reader: a message, unless a person typed it.

    A place that is grouped by name need have no point. Spots and names also have `own`, any name that the user gave;
    `typed`, any reporters' words on which the name rests; and the `anchor` under which her edits to it are stored.

    A spot is `EXACT`; or `APPROXIMATE`, when most of its reports were placed by their name; or a `NEIGHBOURHOOD`, when
    its name is no station, market or other venue, and either is found well beyond the spot or has most of the spot's
    reports on one pin, as a map search for the name would put them. Where the data checks ask whether its pin is one
    place, it is a `NEIGHBOURHOOD` until the user says so.
    """
    edited: dict[tuple[str, str], int] = field(default_factory=dict)
    """The place that each of the user's edits concerns, by its field of `Edits` and its key."""
    joined: pd.Index = field(default_factory=lambda: pd.Index([], int))
    """The reports that are at their place only because the user joined theirs to it."""

    def name(self, label: int) -> str:
        """Give a place's name for a reader, which is a message unless it is all a person's own words."""
        name: str = self.table["shown"][label]
        return name

    def among(self, rows: pd.DataFrame) -> "pd.Series[int]":
        """Give the labels of some of the reports."""
        return self.labels[self.labels.index.isin(col.positions(rows))]

    def reports_at(self, label: int, rows: pd.DataFrame) -> pd.DataFrame:
        """Select the reports at one place."""
        return rows[col.positions(rows).isin(self.labels.index[self.labels == label])]


def in_its_city(name: str, city: str) -> Message:
    """Put a place's city, if it has one, after its name."""
    both = in_a_row([name, town_name(city)])
    # Fenced as one name, the two would run in the direction of the first.
    return Message(lambda language: language(both if language.direction == "rtl" else as_name(both)))


def given_on_most_days(rows: pd.DataFrame, labels: "pd.Series[int]", column: str = col.PLACE_NAME) -> "pd.Series[str]":
    """Find, for each label, the value given on the most days."""
    given = rows[[column, col.DAY]].assign(label=labels)[rows[column] != ""]
    counts = given.groupby(["label", column])[col.DAY].agg(["nunique", "size"])
    best = counts.sort_values(["nunique", "size"], ascending=False, kind="stable").reset_index()
    return best.drop_duplicates("label").set_index("label")[column].reindex(np.unique(labels), fill_value="")
