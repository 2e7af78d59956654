"""What all the briefs on one view have in common. It is worked out once, so that a new filter only counts again."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from safecity.analysis.places.atlas import Atlas
from safecity.analysis.view import View, without_predictions
from safecity.geography import gazetteer
from safecity.geography.areas import Area
from safecity.reports import columns as col
from safecity.reports.place_names import is_address
from safecity.sharing.contents import Contents
from safecity.sharing.private import held_back, reviews
from safecity.sharing.private.candidates import PossiblePlace, named_candidates, spot_candidates
from safecity.sharing.private.noise import as_written
from safecity.sharing.private.origin import origins_of
from safecity.sharing.summary import FROM_SAMPLE


@dataclass(frozen=True, eq=False)
class Pool:
    """The reports that briefs are drawn from, with the user's choices."""

    view: View
    minimum: int
    atlas: Atlas
    """The view's places, with her names for them."""
    contents: Contents
    areas: Sequence[Area]
    situations: pd.DataFrame
    """What `find_situations` gives for the view's stories."""

    @cached_property
    def rows(self) -> pd.DataFrame:
        """The counted reports, with only the answers that she lets count."""
        return self.view.counted if self.contents.predictions else without_predictions(self.view.counted)

    @cached_property
    def written(self) -> pd.DataFrame:
        """What the noise is made from."""
        return as_written(self.view.edited, self.view.people)

    @cached_property
    def origins(self) -> list[str]:
        """Whether it holds the corpus's stories, or the sample's."""
        return origins_of(self.view)

    @cached_property
    def kept_out(self) -> "pd.Series[str]":
        """Why each report stays out of place-level figures, or ""."""
        return held_back.reasons_kept_out(self.view, self.rows, self.contents.public_sources)

    @cached_property
    def public(self) -> pd.DataFrame:
        """The reports that seem to be from public places, and so may count towards one. They are no less private."""
        return self.rows[self.kept_out == ""]

    @cached_property
    def waiting(self) -> "pd.Series[str]":
        """The reasons of the reports that her review could let count, most useful first."""
        return self.kept_out[reviews.to_review(self.rows, self.kept_out)]

    @cached_property
    def cities(self) -> dict[str, bool]:
        """For each city that could reach the minimum, whether its name is hers, approved, or a town's."""
        sizes = self.rows[col.CITY].value_counts()
        names = pd.Series(sizes.index[(sizes >= self.minimum) & (sizes.index != "")], dtype="str")
        hers = {*self.contents.approved, *self.atlas.edits.city_names}
        return {city: city in hers or bool(gazetteer.towns_called(city)) for city in names[~is_address(names)]}

    @cached_property
    def spots(self) -> dict[int, PossiblePlace]:
        """The Map's spots that could reach the minimum, by label."""
        is_invented = FROM_SAMPLE in self.origins
        return spot_candidates(self.atlas, self._with_people, self.minimum, self.contents.approved, is_invented)

    @cached_property
    def names(self) -> dict[int, PossiblePlace]:
        """The same for the places that are grouped by name."""
        return named_candidates(self.atlas.names, self._with_people, self.minimum, self.contents.approved)

    @property
    def _with_people(self) -> pd.DataFrame:
        return self.public.assign(person=self.view.people[self.public.index])
