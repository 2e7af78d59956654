"""All the places of one dataset."""

from dataclasses import dataclass, field
from functools import cached_property

import pandas as pd

from safecity.analysis.places.grouping import find_names, find_spots
from safecity.analysis.places.place import Grouping, Places
from safecity.geography.streets.packs import Streets, installed
from safecity.reports import columns as col
from safecity.reports.dataset import PlaceEdits


@dataclass(frozen=True, eq=False)
class Atlas:
    """A dataset's spots and named places, as the user has them. Each grouping is made when it is first asked for."""

    counted: pd.DataFrame
    edits: PlaceEdits = field(default_factory=PlaceEdits)
    streets: Streets = field(default_factory=installed)

    @cached_property
    def spots(self) -> Places:
        """The reports' points, grouped."""
        return find_spots(self.counted, self.edits, self.streets)

    @cached_property
    def names(self) -> Places:
        """The reports, grouped by the name that they give."""
        return find_names(self.counted, self.edits)

    @cached_property
    def usual_grouping(self) -> Grouping:
        """Spots, unless names would rank over twice as many reports."""
        named = (self.counted[col.PLACE_NAME] != "").sum()
        located = self.counted[col.LATITUDE].count()
        return "names" if named > 2 * located else "spots"

    def places(self, grouping: Grouping | None = None) -> Places:
        """Give the spots or the names; by default, whichever suit the dataset."""
        return self.names if (grouping or self.usual_grouping) == "names" else self.spots
