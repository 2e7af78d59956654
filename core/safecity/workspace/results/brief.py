"""What may be shared."""

import pandas as pd

from safecity.analysis.filters import Filters
from safecity.analysis.places.atlas import Atlas
from safecity.analysis.view import View
from safecity.geography.areas import Area
from safecity.sharing.contents import Contents
from safecity.sharing.disclosure import Disclosure, disclose
from safecity.workspace.cache import result
from safecity.workspace.results.data import situations, view
from safecity.workspace.results.places import atlas, own_areas


@result(view, atlas, own_areas, situations)
def disclosure(
    seen: View,
    known: Atlas,
    wards: list[Area],
    told: pd.DataFrame,
    *,
    filters: Filters,
    minimum: int,
    contents: Contents,
) -> Disclosure:
    """Pass the selected reports through disclosure control."""
    return disclose(seen, filters, minimum, known, contents, wards, told)
