"""Number plates that separate reports name. They are leads for the private screen, and are never shared."""

from typing import NamedTuple

import pandas as pd

from safecity.reports import columns as col
from safecity.reports.plates import mentions
from safecity.reports.retellings import separate_accounts

KEY, WRITTEN = "key", "written"


class PlateLead(NamedTuple):
    """Separate reports that name one plate."""

    spellings: list[str]
    """The ways in which they write it, the commonest first."""
    rows: "pd.Index[int]"
    """Its reports in order of date, without retellings."""


def find_plates(stories: "pd.Series[str]") -> pd.DataFrame:
    """Give a row for each story and plate, with its `key` and how it is `written`.

    What one story shows to be a plate is one in every other, however loosely it is written there.
    """
    found = [
        (position, each.key, story[each.start : each.end], each.is_sure)
        for position, story in stories.items()
        for each in mentions(story)
    ]
    table = pd.DataFrame(found, columns=[col.POSITION, KEY, WRITTEN, "is_sure"]).drop_duplicates()
    table = table[table[KEY].isin(table.loc[table["is_sure"].astype(bool), KEY])]
    return table.drop_duplicates([col.POSITION, KEY]).set_index(col.POSITION)[[KEY, WRITTEN]]


def plate_leads(rows: pd.DataFrame, plates: pd.DataFrame) -> list[PlateLead]:
    """List the plates that two or more of some reports name, those with most reports first."""
    leads = []
    plates = plates[plates.index.isin(col.positions(rows))]
    for _, named in plates[plates[KEY].duplicated(keep=False)].groupby(KEY):
        members = separate_accounts(rows.loc[named.index].sort_values(col.DATE, kind="stable")[col.TEXT])
        if len(members) > 1:
            leads.append(PlateLead(named.loc[members, WRITTEN].value_counts().index.tolist(), members))
    return sorted(leads, key=lambda lead: -len(lead.rows))
