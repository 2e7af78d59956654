"""Any number of models on the same stories, the seeds of one as a group, allowing for the number of comparisons."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import stats

from safecity.analysis.diagnostics.comparison import FEWEST_DISAGREEMENTS, shared_categories, shared_truth
from safecity.analysis.diagnostics.score_tables import MEASURE_NAMES, MEASURES, overall_measures
from safecity.analysis.diagnostics.study import FEWEST_STORIES, Study
from safecity.models.base import Flags, Floats
from safecity.models.evaluation.metrics import estimate, resampled_scores
from safecity.models.evaluation.ranking import AVERAGE_PRECISION, resampled_average_precision
from safecity.phrases import count, listed

FALSE_CLAIMS = 0.05
"""How often a table of equally good models may call any of them better."""


@dataclass(frozen=True, eq=False)
class ModelTable:
    """Some models' scores, and the test of each pair."""

    scores: pd.DataFrame
    """By model and measure: `value`, `low`, `high`, `seeds`, `seed_sd`, and `best` where no other model is better."""
    pairs: pd.DataFrame
    """By first, second and measure: the `difference`, `low`, `high`, `p`, `p_holm`, and the name of the `better`."""
    stories: int
    categories: list[str]

    def verdict(self) -> str:
        """Say which model leads in F1, and which others cannot be told from it."""
        measure = "macro_f1" if "macro_f1" in self.scores.index.unique("measure") else "f1"
        own = self.scores.sort_values("value", ascending=False, kind="stable").xs(measure, level="measure")
        leader, *others = own.index
        tests = self.pairs[self.pairs["better"] == leader].reset_index().query("measure == @measure")
        level = [name for name in others if name not in {*tests["first"], *tests["second"]}]
        finding = (
            f"On the same {count(self.stories)}, {leader} has the highest {MEASURE_NAMES[measure].replace('M', 'm')}: "
            f"{own['value'].iloc[0]:.1%}."
        )
        if level:
            return f"{finding} Its lead over {listed(level)} could be chance."
        return f"{finding} Chance does not explain its lead over any other." if others else finding


class _Group(NamedTuple):
    """One measure of one model."""

    runs: Floats
    """Seeds x resamples, the stories as they are first."""

    @property
    def mean(self) -> Floats:
        return self.runs.mean(axis=0)

    @property
    def seed_variance(self) -> float:
        """Of the mean over the seeds; 0 for a single run, of which it is not known."""
        return float(self.runs[:, 0].var(ddof=1) / len(self.runs)) if len(self.runs) > 1 else 0

    @property
    def freedom(self) -> int:
        return max(len(self.runs) - 1, 1)


def compare_all(groups: Mapping[str, Sequence[Study]], category: str = "") -> ModelTable:
    """Score each group of seeds on the stories that count for all. Raises `SafeCityError` if there are none.

    The measures are of one `category`, or over all that the models share.
    """
    studies = [study for seeds in groups.values() for study in seeds]
    truth = shared_truth(studies, [each for each in shared_categories(*studies) if category in ("", each)])
    single = all(study.answers.single_label for study in studies)
    measures = {name: name for name in MEASURES[:4]} if category else overall_measures(single_label=single)
    said = {name: [_answers(study, truth) for study in seeds] for name, seeds in groups.items()}
    figures: dict[tuple[str, str], _Group] = {}
    for name, seeds in groups.items():
        runs = [_resampled(study, truth, yes) for study, yes in zip(seeds, said[name], strict=True)]
        figures |= {(name, each): _Group(np.array([run[key] for run in runs])) for each, key in measures.items()}
    tested = list(product(combinations(groups, 2), measures))
    rows = []
    for (first, second), measure in tested:
        differ = np.any([one != other for one, other in product(said[first], said[second])], axis=(0, 2)).sum()
        enough = len(truth) >= FEWEST_STORIES and (measure == AVERAGE_PRECISION or differ >= FEWEST_DISAGREEMENTS)
        *interval, chance = _difference(figures[first, measure], figures[second, measure], len(tested))
        rows.append((first, second, measure, *interval, chance if enough else 1))
    pairs = pd.DataFrame(rows, columns=["first", "second", "measure", "difference", "low", "high", "p"])
    pairs["p_holm"] = holm(pairs["p"].to_numpy(float))
    is_ahead, is_clear = pairs["difference"] > 0, pairs["p_holm"] <= FALSE_CLAIMS
    pairs["better"] = pairs["first"].where(is_ahead, pairs["second"]).where(is_clear, "")
    beaten = set(
        zip(pairs["second"].where(is_ahead, pairs["first"])[is_clear], pairs["measure"][is_clear], strict=True)
    )
    scores = pd.DataFrame(
        [(*key, *_summary(group), key not in beaten) for key, group in figures.items()],
        columns=["model", "measure", "value", "low", "high", "seeds", "seed_sd", "best"],
    )
    return ModelTable(
        scores.set_index(["model", "measure"]),
        pairs.set_index(["first", "second", "measure"]),
        len(truth),
        [*truth.columns],
    )


def holm(chances: Floats) -> Floats:
    """Correct p-values for their number, by Holm's method.

    >>> holm(np.array([0.04, 0.01, 0.03])).round(2).tolist()
    [0.06, 0.03, 0.06]
    """
    order = np.argsort(chances)
    return np.maximum.accumulate(chances[order] * np.arange(len(order), 0, -1)).clip(max=1)[np.argsort(order)]


def _answers(study: Study, truth: pd.DataFrame) -> Flags:
    return (study.answers.said_yes.loc[truth.index, truth.columns] & truth.notna()).to_numpy()


def _resampled(study: Study, truth: pd.DataFrame, yes: Flags) -> dict[str, Floats]:
    scores = resampled_scores(truth.to_numpy(), yes)
    scores[AVERAGE_PRECISION] = resampled_average_precision(truth.to_numpy(), study.answers.chances_for(truth))
    return {name: values.reshape(len(values), -1).mean(axis=1) for name, values in scores.items()}


def _summary(group: _Group) -> tuple[float, float, float, int, float]:
    """Give a model's score, its interval widened by the spread of its seeds, their number and their deviation."""
    value, low, high = estimate(group.mean)
    seeds, by_seed = len(group.runs), stats.t.ppf(0.975, group.freedom) * np.sqrt(group.seed_variance)
    low, high = np.clip([value - np.hypot(value - low, by_seed), value + np.hypot(high - value, by_seed)], 0, 1)
    return value, low, high, seeds, np.sqrt(group.seed_variance * seeds) if seeds > 1 else np.nan


def _difference(first: _Group, second: _Group, tests: int) -> tuple[float, float, float, float]:
    """Test the gap between two models by Welch's method, with Bonferroni's interval for so many `tests`."""
    gaps = first.mean - second.mean
    variance = gaps[1:].var() + first.seed_variance + second.seed_variance
    if variance == 0:
        return gaps[0], gaps[0], gaps[0], float(gaps[0] == 0)
    unsure = sum(each.seed_variance**2 / each.freedom for each in (first, second))
    spread = stats.t(min(variance**2 / unsure, 1e6) if unsure else 1e6, scale=np.sqrt(variance))
    margin = spread.isf(FALSE_CLAIMS / 2 / tests)
    return gaps[0], max(gaps[0] - margin, -1), min(gaps[0] + margin, 1), 2 * spread.sf(abs(gaps[0]))
