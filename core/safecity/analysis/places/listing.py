"""Ranked places as plain records, for JSON and for text. They hold exact points, so they are not for sharing."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from safecity.analysis.places.hotspots import Hotspots, counts_at, first_places
from safecity.analysis.places.wording import (
    CAVEATS,
    VERDICT_NAMES,
    claim_in_words,
    figures_in_words,
    peak_in_words,
    people_in_words,
    period_in_words,
    silence_in_words,
    with_rank,
)
from safecity.reports.categories import Categories

_COUNTS = ("reports", "days", "dated_days", "approximate", "campaign", "people", "unconfirmed")
_DATES = ("first", "last", "silent_since")


def records(hotspots: Hotspots, listed: pd.DataFrame, categories: Categories) -> list[dict[str, Any]]:
    """Turn some `listed` rows of `hotspots.table` into plain records."""
    findings = hotspots.evidence.findings
    return [
        {
            "rank": place["rank"],
            "place": place["place"],
            "city": place["city"],
            **{axis: None if pd.isna(place[axis]) else round(place[axis], 5) for axis in ("latitude", "longitude")},
            "precision": place["precision"],
            **{name: place[name] for name in _COUNTS},
            **{end: None if pd.isna(place[end]) else f"{place[end]:%Y-%m-%d}" for end in _DATES},
            "forms": counts_at(place, categories),
            "models_reading": list(counts_at(place, categories.where(lambda each: each.is_apart))),
            "peak": peak_in_words(place["peak"]),
            "trend": VERDICT_NAMES[place["trend"]],
            "findings": [
                f"{claim_in_words(test, categories, '@').replace('at @', 'here', 1)} {figures_in_words(test)}"
                for test in findings[findings["place"] == label].itertuples()
            ],
        }
        for label, place in first_places(listed).items()
    ]


def record_lines(record: dict[str, Any]) -> Iterator[str]:
    """Word one record for a terminal."""
    # A file's names must not reach the terminal as control codes.
    name = "".join(filter(str.isprintable, ", ".join(filter(None, (record["place"], record["city"])))))
    point = "" if record["latitude"] is None else f" ({record['latitude']}, {record['longitude']})"
    yield with_rank(record["rank"], name) + point
    first, last, silent_since = (pd.Timestamp(record[name]) for name in _DATES)
    period = period_in_words(first, last) or "no trusted date"
    yield f"   Reports: {record['reports']:,}. Separate days: {record['days']:,}. Period: {period}."
    yield from (f"   {line}" for line in (people_in_words(record), silence_in_words(silent_since)) if line)
    for title, apart in (("Categories", False), ("The model also reads", True)):
        counts = [f"{name} {n:,}" for name, n in record["forms"].items() if (name in record["models_reading"]) == apart]
        if counts:
            yield f"   {title}: {', '.join(counts)}."
    yield f"   Usual time: {record['peak']}. Trend against the city: {record['trend']}."
    yield from (f"   {line}" for line in (CAVEATS.get(record["precision"]), *record["findings"]) if line)
