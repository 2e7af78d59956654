"""What may be shared."""

import pandas as pd

from safecity.analysis.filters import Filters
from safecity.analysis.places.atlas import Atlas
from safecity.analysis.view import View
from safecity.geography.areas import Area
from safecity.sharing.contents import Contents
from safecity.sharing.disclosure import Disclosure, disclose_from
from safecity.sharing.private.pool import Pool
from safecity.workspace.cache import result
from safecity.workspace.results.data import situations, view
from safecity.workspace.results.places import atlas, own_areas


@result(view, atlas, own_areas, situations, keep=2)
def _pool(seen: View, known: Atlas, wards: list[Area], told: pd.DataFrame, *, minimum: int, contents: Contents) -> Pool:
    return Pool(seen, minimum, known, contents, wards, told)


@result(_pool)
def disclosure(pool: Pool, *, filters: Filters) -> Disclosure:
    """Pass the selected reports through disclosure control."""
    return disclose_from(pool, filters)
