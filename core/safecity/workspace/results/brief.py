"""What may be shared."""

from typing import Any

from safecity.analysis.filters import Filters
from safecity.analysis.places.atlas import Atlas
from safecity.analysis.view import View
from safecity.sharing.contents import Contents
from safecity.sharing.disclosure import Disclosure, disclose
from safecity.sharing.series import Series
from safecity.workspace.cache import result
from safecity.workspace.results.data import view
from safecity.workspace.results.places import atlas


@result(keep=2, private=True)
def series(*, issued: dict[str, Any], counted_as: dict[str, str]) -> Series:
    """Give the briefs that were issued from the dataset."""
    return Series.of(issued, counted_as)


@result(view, atlas, series)
def disclosure(
    seen: View, known: Atlas, earlier: Series, *, filters: Filters, minimum: int, contents: Contents
) -> Disclosure:
    """Pass the selected reports through disclosure control."""
    return disclose(seen, filters, minimum, known, contents, earlier)
