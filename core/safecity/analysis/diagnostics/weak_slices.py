"""Which slices, alone or in pairs, hold more of a model's errors than chance would explain."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import ndtr, ndtri

from safecity.analysis.diagnostics.slices import CLUSTER, COLUMN, OWN, PAIR, SMALLEST_SLICE, WORD, Slices
from safecity.analysis.discoveries import chance_of_more, discoveries
from safecity.intervals import wilson
from safecity.models.base import Floats
from safecity.phrases import count

FALSE_DISCOVERIES = 0.05
_AMONG = {"missed": "tagged_yes", "false_alarms": "tagged_no", "errors": "stories"}
"""Each type of error, and the stories on which it can be made."""
_MARKS = {"missed": "more misses", "false_alarms": "more false alarms", "errors": "more errors"}
_SENTENCES = {"missed": "Misses {} tagged yes", "false_alarms": "False alarms on {} tagged no", "errors": "Errs on {}"}
_SMALLEST_PAIR = 0.01
"""As a share of the stories."""
_ADDS_SOMETHING = 0.01
"""The p-value under which a slice is weak outside the earlier ones too."""
_MOST_COMPARED = 100
_SINGLES_SHARE = 2
"""How many times a pair's share of the false discoveries goes to each origin of single slices."""
Counts = dict[str, NDArray[np.int_]]


class SliceSearch:
    """The slices of some scored reports, and the pairs of them that are large enough to test."""

    def __init__(self, rows: pd.Index, slices: Slices, smallest: int = SMALLEST_SLICE, *, pairs: bool = True) -> None:
        members = {name: at[at >= 0] for name, each in slices.items() for at in [rows.get_indexer(each.rows.unique())]}
        members = {name: at for name, at in members.items() if len(at) >= smallest}
        self.rows = rows
        self._singles = list(members)
        sizes = np.array([len(at) for at in members.values()], int)
        cells = np.concatenate([np.empty(0, int), *members.values()]), np.repeat(np.arange(len(sizes)), sizes)
        self._holds = sparse.csc_array((np.ones(sizes.sum(), np.int32), cells), shape=(len(rows), len(sizes)))
        both = (self._holds.T @ self._holds).toarray()
        least = max(smallest, _SMALLEST_PAIR * len(rows))
        origins = np.array([slices[name].origin for name in members], str)
        # Cut by a word or another cluster, a cluster is a slice that nobody could name.
        unnamed = np.outer(origins == CLUSTER, np.isin(origins, [CLUSTER, WORD]))
        both[unnamed | unnamed.T] = 0
        # A pair that is nearly all of one of its parts says nothing new.
        self._pairs = np.nonzero(np.triu(pairs & (both >= least) & (both <= np.minimum.outer(sizes, sizes) - smallest)))
        self._parts = [np.concatenate([np.arange(len(sizes)), side]) for side in self._pairs]
        self._origins = np.array([*origins, *[PAIR] * len(self._pairs[0])], str)
        joined = (f"{self._singles[one]} & {self._singles[other]}" for one, other in zip(*self._pairs, strict=True))
        self._names = pd.Index([*self._singles, *joined], dtype="str")

    def __len__(self) -> int:
        return len(self._names)

    def members(self, name: str) -> pd.Index:
        """Give the positions of the reports in a slice or a pair."""
        return self.rows[self._flags(int(np.argmax(self._names == name)))]

    def _flags(self, number: int) -> NDArray[np.bool_]:
        return self._holds[:, [side[number] for side in self._parts]].sum(axis=1) == 2

    def table(self, cases: pd.DataFrame, *, any_label: bool = False) -> pd.DataFrame:
        """Count each slice's errors and the same `_elsewhere`, and say how it is `weak`; the most surely weak first.

        `cases` are of one label, or with `any_label`, a case for each story. Pairs are listed only where they are weak.
        A slice that is weak only where it overlaps an earlier one names that as `same_as`, and comes after the others.
        Among such repeats, columns come first: they say whom the model fails, even where a word says why.
        """
        flags = _case_flags(cases.loc[self.rows], any_label)
        inside = {name: self._count(each) for name, each in flags.items()}
        whole = _totals(flags)
        chances = _chances(inside, whole)
        weighted = chances.mul(self._costs(), axis="index")
        weighted.iloc[self._idle_pairs(inside, chances.min(axis="columns").to_numpy())] = np.inf
        found = pd.DataFrame(
            discoveries(weighted.to_numpy().ravel(), FALSE_DISCOVERIES).reshape(weighted.shape),
            columns=weighted.columns,
        )
        order = np.argsort(weighted.min(axis="columns").to_numpy(), kind="stable")
        is_weak = found.any(axis="columns").to_numpy()
        order = order[(is_weak | (self._origins != PAIR))[order]]
        same_as = self._repeats(order[is_weak[order]], flags)
        is_repeat = np.isin(order, list(same_as))
        order = order[np.lexsort([is_repeat & (self._origins[order] != COLUMN), is_repeat, ~is_weak[order]])]
        marks = [
            " and ".join(_MARKS[name] for name in _plainest(found.columns[row])) for row in found.to_numpy()[order]
        ]
        columns: dict[str, Any] = {name: each[order] for name, each in inside.items()}
        columns |= {f"{name}_elsewhere": whole[name] - each[order] for name, each in inside.items()}
        columns |= {"kind": self._origins[order], "p": chances.min(axis="columns").to_numpy()[order]}
        columns |= {"weak": pd.array(marks, "str"), "same_as": pd.array([same_as.get(at, "") for at in order], "str")}
        return pd.DataFrame(columns, self._names[order]).rename_axis("slice")

    def _count(self, flags: NDArray[np.bool_]) -> NDArray[np.int_]:
        holds = self._holds[np.flatnonzero(flags)]
        return (holds.T @ holds).toarray()[self._parts[0], self._parts[1]].astype(int)

    def _costs(self) -> Floats:
        """Weight each test, so that each origin of slice or pair has its own share of the false discoveries."""
        origins = np.unique(self._origins, return_inverse=True)[1]
        one, other = np.sort([origins[side] for side in self._parts], axis=0)
        is_pair = self._origins == PAIR
        _, first, which, sizes = np.unique([one, other, is_pair], True, True, True, axis=1)
        shares = np.where(is_pair[first], 1, _SINGLES_SHARE)
        return (sizes * shares.sum() / shares)[which] / max(len(self), 1)

    def _idle_pairs(self, inside: Counts, chances: Floats) -> NDArray[np.int_]:
        """Find the pairs that seem weak, but are no weaker than the rest of one of their two slices."""
        pairs = np.flatnonzero((self._origins == PAIR) & (chances < FALSE_DISCOVERIES))
        own = {name: each[pairs] for name, each in inside.items()}
        siblings = np.bincount(np.concatenate(self._pairs), minlength=len(self._singles))
        is_idle = np.zeros(len(pairs), bool)
        for part in (side[pairs] for side in self._parts):
            within = _chances(own, {name: each[part] for name, each in inside.items()}).min(axis="columns")
            is_idle |= within.to_numpy() * siblings[part] > FALSE_DISCOVERIES
        return pairs[is_idle]

    def _repeats(self, weak: NDArray[np.int_], flags: dict[str, NDArray[np.bool_]]) -> dict[int, str]:
        """Find the weak slices that are not weak outside the earlier ones, each with the one that it overlaps most."""
        earlier: dict[int, NDArray[np.bool_]] = {}
        covered = np.zeros(len(self.rows), bool)
        same_as = {}
        for number in weak[:_MOST_COMPARED]:
            holds = self._flags(number)
            outside = {name: each & ~covered for name, each in flags.items()}
            rest = {name: np.array([(each & holds).sum()]) for name, each in outside.items()}
            if (holds & covered).any() and not _chances(rest, _totals(outside)).min().min() <= _ADDS_SOMETHING:
                same_as[number] = self._names[max(earlier, key=lambda other: (earlier[other] & holds).sum())]
            else:
                earlier[number], covered = holds, covered | holds
        return same_as


def _case_flags(cases: pd.DataFrame, any_label: bool) -> dict[str, NDArray[np.bool_]]:
    tag, wrong = cases["tag"].to_numpy(bool), cases["wrong"].to_numpy(bool)
    by_tag = {"tagged_yes": tag, "tagged_no": ~tag, "missed": tag & wrong, "false_alarms": ~tag & wrong}
    return {"stories": np.ones(len(cases), bool), **({} if any_label else by_tag), "errors": wrong}


def _totals(flags: dict[str, NDArray[np.bool_]]) -> Counts:
    return {name: each.sum() for name, each in flags.items()}


def _chances(inside: Counts, whole: Counts) -> pd.DataFrame:
    """Give Fisher's one-sided p-value for each slice and error; NaN where a slice has no story to make it on.

    Misses and false alarms are tested apart, or a slice would seem weak just because the label is common in it. The
    test of all `errors` then joins the two, by Stouffer's method on their mid-p values.
    """
    chances = {}
    leans = []
    spreads = []
    for error in ("missed", "false_alarms") if "missed" in inside else ("errors",):
        among = _AMONG[error]
        counts = np.array([inside[error], inside[among], whole[error] - inside[error], whole[among] - inside[among]])
        distinct, which = np.unique(counts, axis=1, return_inverse=True)
        at_least, more = (chance_of_more(*distinct + step * np.array([[1], [0], [-1], [0]]))[which] for step in (0, 1))
        chances[error] = np.where(inside[among] > 0, at_least, np.nan)
        leans.append(ndtri(((at_least + more) / 2).clip(1e-300, 1 - 1e-16)))
        rate, part = (each / np.maximum(whole[among], 1) for each in (whole[error], inside[among]))
        spreads.append(np.sqrt(inside[among] * (1 - part) * rate * (1 - rate)))
    if "missed" in chances:
        both = (spreads[0] > 0) & (spreads[1] > 0)
        joined = (leans[0] * spreads[0] + leans[1] * spreads[1]) / np.where(both, np.hypot(*spreads), 1)
        chances["errors"] = np.where(both, ndtr(joined), np.nan)
    return pd.DataFrame(chances)


def _plainest(errors: Iterable[str]) -> list[str]:
    """Drop "errors" from a list that also has misses or false alarms, which say more."""
    return [each for each in errors if each != "errors"] or list(errors)


def figures_in_words(row: pd.Series) -> str:
    """Word a row of `SliceSearch.table`."""
    sentences = [f"{count(row['stories'])}."]
    for error in _plainest([name for name in _AMONG if name in row]):
        if total := row[among := _AMONG[error]]:
            low, high = wilson(row[error], total)
            others = row[f"{among}_elsewhere"]
            elsewhere = f"; elsewhere {row[f'{error}_elsewhere'] / others:.0%}" if others else ""
            share = f"{row[error] / total:.0%}, 95% interval {low:.0%} to {high:.0%}{elsewhere}"
            sentences.append(f"{_SENTENCES[error].format(f'{row[error]:,} of {total:,}')} ({share}).")
    return " ".join([*sentences, *[f"Its errors are mostly those of “{row['same_as']}”."] * bool(row["same_as"])])


def error_rates(table: pd.DataFrame, rows: int) -> pd.DataFrame:
    """Cut `SliceSearch.table` down for a paper: each slice's error `rate`, with its interval and the rate elsewhere.

    Words, clusters and pairs that only repeat an earlier slice are left out.
    """
    table = table[table["same_as"].eq("") | table["kind"].isin([COLUMN, OWN])][:rows]
    low, high = wilson(table["errors"], table["stories"])
    rates = {"rate": table["errors"] / table["stories"], "low": low, "high": high}
    elsewhere = wilson(table["errors_elsewhere"], table["stories_elsewhere"])
    rates |= {"elsewhere": table["errors_elsewhere"] / table["stories_elsewhere"]}
    rates |= dict(zip(("elsewhere_low", "elsewhere_high"), elsewhere, strict=True))
    return table[["stories", "errors"]].assign(**rates, p=table["p"], weak=table["weak"])


def headline(table: pd.DataFrame, tried: int) -> str:
    """Say which slice is the weakest, if any is."""
    if table.empty:
        return f"No slice has {SMALLEST_SLICE} stories, which is the fewest worth testing."
    if (weak := table[table["weak"] != ""]).empty:
        return f"None of the {tried:,} slices and pairs tried has more errors than chance would explain."
    return (
        f"The clearest weak spot is “{weak.index[0]}”, with {weak['weak'].iloc[0]} than the other stories. "
        f"Weak: {len(weak):,} of the {tried:,} slices and pairs tried."
    )
