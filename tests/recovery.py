"""The attack on briefs: working out a small group's count from those that their CSVs give."""

import io
import re
from itertools import combinations

import h3
import numpy as np
import pandas as pd
from scipy.spatial import KDTree

from safecity.analysis.patterns.advice import advise
from safecity.analysis.patterns.request_wording import REQUESTS
from safecity.sharing.aggregates import brief_csv

WEEK_PARTS = {"Monday to Friday": range(5), "Saturday or Sunday": (5, 6)}


def within(rows, cell):
    points = rows[["latitude", "longitude"]].fillna(0).to_numpy()
    return np.array([h3.latlng_to_cell(*point, h3.get_resolution(cell)) == cell for point in points])


def meant_by(line, lines, rows, minimum):
    """The reports that a line of the CSV counts, worked out from its words alone."""
    hidden = rows["text"].str.contains("private place")
    members = pd.Series(True, rows.index)
    if line.cell:
        members &= ~hidden & within(rows, line.cell)
        if line.place.startswith("Wider area"):
            members &= (~hidden).groupby(rows["place"]).transform("sum") < minimum
            for cell in set(lines.loc[lines["place"].str.startswith("Wider area"), "cell"]):
                members &= ~(within(rows, cell) & (h3.get_resolution(cell) > h3.get_resolution(line.cell)))
    if line.form:
        members &= rows[f"has_{line.form}"]
    if stretches := [tuple(map(int, ends)) for ends in re.findall(r"(\d+)-(\d+)", line.time)]:
        members &= rows["hour"].isin([(start + n) % 24 for start, end in stretches for n in range((end - start) % 24)])
    elif line.time not in ("", "Any time"):
        members &= rows["daypart"] == line.time
    if line.weekdays not in ("", "All days"):
        part = rows["date"].dt.day_of_week.isin(WEEK_PARTS.get(line.weekdays, ()))
        members &= (part | (rows["date"].dt.day_name() == line.weekdays)) & ~rows["campaign"]
    if line.table == "requests":
        members &= next(each.share.members for each in advise(rows) if REQUESTS[each.request.key].action == line.says)
    elif line.table == "method":
        shown = lines.query("table == 'times' and weekdays == 'All days'")["time"]
        members &= {
            "campaign days": rows["campaign"],
            "kept out of places": hidden,
            "no usable location": ~hidden & rows["latitude"].isna(),
            "no time shown": ~rows["band"].str.capitalize().isin(shown.str.split().str[0])
            & ~rows["daypart"].isin(shown),
        }[line.value]
    elif line.aspect == "date":
        side, month = line.value.split(" ", 1)
        members &= rows["date"] >= pd.Timestamp(month) if side == "from" else rows["date"] < pd.Timestamp(month)
    elif line.aspect:
        members &= rows[line.aspect] == line.value if line.value else rows[line.aspect] != ""
    return members.to_numpy(bool)


def counted_sets(disclosure):
    """A column for each count of the CSV, and a row for each report."""
    rows, minimum = disclosure.rows, disclosure.summary.minimum
    lines = pd.read_csv(io.BytesIO(brief_csv(disclosure.summary)), dtype=str, keep_default_na=False)
    counts = lines[lines["reports"].str.isdigit()]
    sets = pd.DataFrame({line.Index: meant_by(line, lines, rows, minimum) for line in counts.itertuples()}, rows.index)
    assert sets.sum().tolist() == counts["reports"].astype(int).tolist()
    return sets.set_axis(rows["id"]).astype(float)


def recovered(*disclosures):
    """Whether any sum of multiples of the CSVs' counts is the size of a group under the minimum. Every group is tried.

    A group's count follows from the others exactly when its members' residuals, off the counts' span, cancel.
    """
    rows = pd.concat(map(counted_sets, disclosures), axis="columns").fillna(0)
    if rows.empty:
        return False
    sets, minimum = rows.to_numpy(), disclosures[0].summary.minimum
    noise = np.random.default_rng(0).normal(size=(len(rows), 3))
    residuals = noise - sets @ np.linalg.lstsq(sets, noise, rcond=1e-9)[0]
    halves = [half for size in range(minimum // 2 + 1) for half in combinations(range(len(rows)), size)]
    padded = np.array([half + (-1,) * (minimum // 2 - len(half)) for half in halves])
    sums = np.vstack([residuals, np.zeros(3)])[padded].sum(axis=1)
    matches = KDTree(sums).query_ball_tree(KDTree(-sums), 1e-8)
    groups = (halves[one] + halves[other] for one, others in enumerate(matches) for other in others)
    return any(0 < len(group) == len(set(group)) < minimum for group in groups)
