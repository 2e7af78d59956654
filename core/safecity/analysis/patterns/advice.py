"""Which requests some reports support, for the Patterns page."""

import pandas as pd

from safecity.analysis.days import separate_days
from safecity.analysis.patterns.asks import ASKS
from safecity.analysis.shares import Share, category_share, circumstance_share
from safecity.reports import columns as col
from safecity.reports.circumstances import CIRCUMSTANCES

MIN_REPORTS = 5
MIN_DAYS = 3
MIN_SHARE = 0.02
_OUTDOORS = ("street", "neighbourhood", "park", "bush", "parking", "station or stop")


def advise(rows: pd.DataFrame) -> dict[str, Share]:
    """Give the share of reports behind each request that enough support, by its key in `ASKS`; most days first."""
    outdoors = rows[col.PLACE_TYPE].isin(_OUTDOORS)
    shares = {"lighting": category_share(rows, "poor_lighting")} if col.has("poor_lighting") in rows else {}
    shares["patrols"] = circumstance_share(rows, outdoors, col.PLACE_TYPE)
    shares["groups"] = circumstance_share(rows, outdoors & rows[col.HARASSER_NUMBER].eq("several"), col.HARASSER_NUMBER)
    for key, ask in ASKS.items():
        told = [each for each in (col.PLACE_TYPE, col.HARASSER_ROLE) if {*CIRCUMSTANCES[each].classes} & {*ask.about}]
        if ask.because and told:
            shares[key] = circumstance_share(rows, rows[told].isin(ask.about).any(axis="columns"), *told)
    days = {key: rows[col.DAY][share.members] for key, share in shares.items()}
    return {
        key: share
        for key, share in sorted(shares.items(), key=lambda pair: (-days[pair[0]].nunique(), -pair[1].part))
        if share.part >= MIN_REPORTS and share.ratio >= MIN_SHARE and separate_days(days[key]) >= MIN_DAYS
    }
