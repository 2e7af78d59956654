"""The keyed hashes by which a kept dataset knows its reporters again in a later file.

A table of them has a row for each mark of each report (see `reading.reporters`), so that they go when the report does.
Whoever has such a table can test a guess at an address, so `stored_datasets` writes it only to an encrypted file.
"""

import hmac
import secrets

import pandas as pd

from safecity.reports import columns as col
from safecity.reports.reading.reporters import MARK, PARTIAL
from safecity.reports.reading.values.cells import each

KEY, HASH = "key", "hash"
"""A dataset has one random key. A merge with one that was kept separately brings that one's too."""
_KEY_BYTES, _HASH_BYTES = 32, 12


def no_hashes() -> pd.DataFrame:
    """Give an empty table of hashes."""
    return pd.DataFrame(columns=[col.ID, KEY, HASH], dtype="str").assign(**{PARTIAL: pd.Series(dtype=bool)})


def hashed(marks: pd.DataFrame, kept: pd.DataFrame) -> pd.DataFrame:
    """Hash some marks under each key of the `kept` hashes, or a new key if there are none. The index stays."""

    def under(key: str) -> pd.DataFrame:
        secret = bytes.fromhex(key)
        hashes = each(marks[MARK], lambda mark: hmac.digest(secret, mark.encode(), "sha256")[:_HASH_BYTES].hex(), "str")
        return marks[[PARTIAL]].assign(**{KEY: pd.Series(key, marks.index, "str"), HASH: hashes})

    return pd.concat(map(under, kept[KEY].unique().tolist() or [secrets.token_hex(_KEY_BYTES)]))


def with_hashes(kept: pd.DataFrame, given: pd.DataFrame, ids: "pd.Series[str]") -> pd.DataFrame:
    """Add the hashes `given` by row, for the rows that have `ids`."""
    added = given.join(ids.rename(col.ID), how="inner")
    return pd.concat([kept, added[list(kept)]]).drop_duplicates(ignore_index=True)


def loses_any(before: pd.DataFrame, after: pd.DataFrame) -> bool:
    """Tell whether some hash has been replaced or dropped."""
    return len(before.merge(after)) < len(before)
