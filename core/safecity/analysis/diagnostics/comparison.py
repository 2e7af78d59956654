"""Models on the same stories: two for each label, or any number. Each table is corrected for its comparisons."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, product

import numpy as np
import pandas as pd
from scipy import stats

from safecity.analysis.diagnostics.score_tables import COMPARED, MEASURE_NAMES, estimates, resampled
from safecity.analysis.diagnostics.study import FEWEST_STORIES, Study
from safecity.errors import SafeCityError
from safecity.models.base import Flags, Floats
from safecity.models.evaluation.metrics import ALL_LABELS, estimate, point_scores
from safecity.models.evaluation.ranking import AVERAGE_PRECISION
from safecity.phrases import count, listed

SIDES = ("first", "second")
FEWEST_TELLING = 10
"""Resampling four stories that all favour one model would call that certain; a coin does it one time in eight."""
FALSE_CLAIMS = 0.05
"""How often a table of equally good models may call any of them better."""
Groups = Sequence[tuple[str, Sequence[Study]]]
"""Each model's name, and a study for each of its seeds."""


def shared_truth(studies: Sequence[Study], category: str = "") -> pd.DataFrame:
    """Give the tags that count for all of some studies, for one category or all. Raises `SafeCityError` if none do."""
    shared = [name for name in studies[0].categories if all(name in each.answers.labels for each in studies)]
    titles = listed([each.answers.title for each in studies])
    if not shared:
        raise SafeCityError(f"{titles} have no scored label in common; choose other models.")
    if category not in ("", *shared):
        in_words = studies[0].view.declared.in_words
        offered = listed(map(in_words, shared), either=True)
        raise SafeCityError(f"{titles} do not share {in_words(category)}; choose {offered}.")
    truth = studies[0].truth[[category] if category else shared]
    for other in studies[1:]:
        truth = truth.where(other.truth.reindex_like(truth).notna())
    truth = truth.dropna(how="all").dropna(axis="columns", how="all")
    if truth.empty:
        raise SafeCityError(
            "No tagged story counts for all of these models; choose other models, reports or categories."
        )
    return truth


def _measures(figures: pd.DataFrame, studies: Sequence[Study]) -> pd.DataFrame:
    """Keep those columns of `resampled` that are fair to all the models. One without probabilities cannot rank."""
    if all(each.answers.has_probabilities for each in studies):
        return figures
    return figures.drop(columns=AVERAGE_PRECISION, level="measure")


def _telling_stories(measure: str, truth: pd.DataFrame, differ: Flags) -> int:
    """Count the stories that can set two models apart on a measure. Their answers `differ` by story and label.

    None count in a study that is too small for resampling to be believed.
    """
    if len(truth.dropna(how="all")) < FEWEST_STORIES:
        return 0
    tagged_yes = truth.eq(1).to_numpy()
    telling = {AVERAGE_PRECISION: tagged_yes, "recall": tagged_yes & differ}.get(measure, differ)
    return int(telling.any(axis=1).sum())


def compare(*, first: Study, second: Study, threshold: float | None = None) -> pd.DataFrame:
    """Give the `first`, `second` and `difference` with intervals, `p`, `p_holm` and the `better`, by label and measure.

    A story that either was trained on is left out for both. With a `threshold`, both say yes from it.
    """
    truth = shared_truth([first, second])
    both = [each.answers if threshold is None else each.answers.at(threshold) for each in (first, second)]
    single = all(each.single_label for each in both)
    one, other = (_measures(resampled(each, truth, single_label=single), [first, second]) for each in both)
    differ = both[0].yes_for(truth) != both[1].yes_for(truth)
    rows = []
    for label, measure in one.columns.to_numpy():
        own = (truth.columns == label) | (label == ALL_LABELS)
        runs = (each[[(label, measure)]].to_numpy().T for each in (one, other))  # one seed each
        telling = _telling_stories(measure, truth.loc[:, own], differ[:, own])
        rows.append(_difference(*runs, telling=telling, tests=len(one.columns)))
    tests = pd.DataFrame(rows, one.columns, ["difference", "difference_low", "difference_high", "p"])
    tests["p_holm"] = holm(tests["p"].to_numpy(float))
    tests["better"] = np.where(tests["p_holm"] <= FALSE_CLAIMS, np.where(tests["difference"] > 0, *SIDES), "")
    stories = {ALL_LABELS: len(truth), **truth.count()}
    tests["stories"] = [stories[label] for label in one.columns.get_level_values("label")]
    return estimates(one, "first", "first_").join([estimates(other, "second", "second_"), tests])


def verdict(table: pd.DataFrame, first: Study, second: Study, category: str, *, at_own_thresholds: bool) -> str:
    """Word a category's rows of `compare`: who ranks better, and how much of a lead in F1 is left at 50%."""
    truth = shared_truth([first, second], category)
    answers = {"first": first.answers, "second": second.answers}

    def judged(measure: str) -> tuple[str, str]:
        row = table.loc[category].loc[measure]
        ahead, behind = SIDES[::-1] if row["better"] == "second" else SIDES
        return str(row["better"]), f"{row[ahead]:.1%} against {row[behind]:.1%}"

    finding = f"On the same {count(len(truth))}, for {first.view.declared.in_words(category)}, "
    if AVERAGE_PRECISION in table.loc[category].index:
        ranker, ranking = judged(AVERAGE_PRECISION)
        reads = f"{answers[ranker].title} ranks the stories" if ranker else "neither model ranks the stories clearly"
        finding += f"{reads} better: average precision {ranking}."
    else:
        finding += "only the answers are compared, for want of probabilities."
    leader, f1s = judged("f1")
    if not leader:
        return f"{finding} The gap in F1, {f1s}, could be chance."
    finding += f" {answers[leader].title} has a clearly higher F1, {f1s}."
    halves = [each.at(0.5).yes_for(truth) for each in answers.values()]
    if not at_own_thresholds or np.array_equal(halves, [each.yes_for(truth) for each in answers.values()]):
        return finding
    one, other = (point_scores(truth.to_numpy(), yes)["f1"][0] for yes in halves)
    own = 100 * abs(table["difference"][category]["f1"])
    left = 100 * (one - other if leader == "first" else other - one)
    lead = f"is {left:.1f}" if round(left, 1) > 0 else "is gone"
    return f"{finding} If both say yes from 50%, that lead of {own:.1f} points {lead}."


def disagreements(first: Study, second: Study, category: str) -> pd.DataFrame:
    """Give the cases that the second study answers otherwise, furthest apart first, with its `other_probability`."""
    shared_truth([first, second], category)  # raises if they cannot be compared
    cases, others = first.cases(category).align(second.cases(category), join="inner", axis="index")
    cases = cases.assign(other_probability=others["probability"], trained=cases["trained"] | others["trained"])
    cases = cases[cases["said_yes"] != others["said_yes"]]
    gaps = (cases["probability"] - cases["other_probability"]).abs()
    return cases.loc[gaps.sort_values(ascending=False, kind="stable").index]


@dataclass(frozen=True, eq=False)
class ModelTable:
    """Some models' scores, and the test of each pair."""

    scores: pd.DataFrame
    """By model and measure: `value`, `low`, `high`, `seeds`, `seed_sd`, `best` where no other model is better, and
    the `stories` and `labels` that all the models share."""
    pairs: pd.DataFrame
    """By first, second and measure: the `difference`, `low`, `high`, `p`, `p_holm`, and the name of the `better`."""

    @property
    def stories(self) -> int:
        """How many the models are scored on."""
        return int(self.scores["stories"].iloc[0])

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


def compare_all(*, groups: Groups, category: str = "") -> ModelTable:
    """Score each group of seeds on the stories that count for all, for one `category` or over all that they share."""
    studies = [study for _, seeds in groups for study in seeds]
    truth = shared_truth(studies, category)
    single = all(study.answers.single_label for study in studies)
    said = {name: [study.answers.yes_for(truth) for study in seeds] for name, seeds in groups}
    runs: dict[tuple[str, str], Floats] = {}  # by model and measure: seeds x resamples
    for name, seeds in groups:
        figures = (_measures(resampled(study.answers, truth, single_label=single), studies) for study in seeds)
        own = [each[category or ALL_LABELS] for each in figures]
        measures = [each for each in own[0].columns if each in COMPARED or not category]
        runs |= {(name, measure): np.array([each[measure] for each in own]) for measure in measures}
    rows = []
    tested = list(product(combinations(said, 2), measures))
    for (first, second), measure in tested:
        differ = np.any([one != other for one, other in product(said[first], said[second])], axis=0)
        telling = _telling_stories(measure, truth, differ)
        gap = _difference(runs[first, measure], runs[second, measure], telling=telling, tests=len(tested))
        rows.append((first, second, measure, *gap))
    pairs = pd.DataFrame(rows, columns=[*SIDES, "measure", "difference", "low", "high", "p"])
    pairs["p_holm"] = holm(pairs["p"].to_numpy(float))
    is_ahead, is_clear = pairs["difference"] > 0, pairs["p_holm"] <= FALSE_CLAIMS
    pairs["better"] = pairs["first"].where(is_ahead, pairs["second"]).where(is_clear, "")
    worse = pairs["second"].where(is_ahead, pairs["first"])
    beaten = set(zip(worse[is_clear], pairs["measure"][is_clear], strict=True))
    scores = pd.DataFrame(
        [(*key, *_over_seeds(own), key not in beaten) for key, own in runs.items()],
        columns=["model", "measure", "value", "low", "high", "seeds", "seed_sd", "best"],
    ).assign(stories=len(truth), labels="|".join(truth.columns))
    return ModelTable(scores.set_index(["model", "measure"]), pairs.set_index([*SIDES, "measure"]))


def holm(chances: Floats) -> Floats:
    """Correct p-values for their number, by Holm's method.

    >>> holm(np.array([0.04, 0.01, 0.03])).round(2).tolist()
    [0.06, 0.03, 0.06]
    """
    order = np.argsort(chances)
    return np.maximum.accumulate(chances[order] * np.arange(len(order), 0, -1)).clip(max=1)[np.argsort(order)]


def _seed_variance(runs: Floats) -> tuple[float, int]:
    """Give the variance of the mean over the seeds, and its degrees of freedom. One run's is not known, and is 0."""
    return (runs[:, 0].var(ddof=1) / len(runs), len(runs) - 1) if len(runs) > 1 else (0, 1)


def _over_seeds(runs: Floats) -> tuple[float, float, float, int, float]:
    """Give a model's score, its interval widened by the spread of its seeds, their number and their deviation."""
    value, low, high = estimate(runs.mean(axis=0))
    variance, freedom = _seed_variance(runs)
    by_seed = stats.t.ppf(0.975, freedom) * np.sqrt(variance)
    low, high = np.clip([value - np.hypot(value - low, by_seed), value + np.hypot(high - value, by_seed)], 0, 1)
    return value, low, high, len(runs), np.sqrt(variance * len(runs)) if len(runs) > 1 else np.nan


def _difference(first: Floats, second: Floats, *, telling: int, tests: int) -> tuple[float, float, float, float]:
    """Give the gap between two models, Bonferroni's interval for so many `tests`, and the p-value of Welch's test.

    The p-value comes from the resamples' variance: a count of them could not go under 0.001, which no correction for
    over 50 tests would pass. That variance rests on the `telling` stories alone, so they give its degrees of freedom.
    """
    gaps = first.mean(axis=0) - second.mean(axis=0)
    by_stories = gaps[1:].var(), max(telling, FEWEST_TELLING) - 1
    variances, freedoms = np.transpose([by_stories, _seed_variance(first), _seed_variance(second)])
    gap = gaps[0]
    margin = 0.0
    chance = float(gaps[0] == 0)
    if variance := variances.sum():
        spread = stats.t(variance**2 / (variances**2 / freedoms).sum(), scale=np.sqrt(variance))
        margin = spread.isf(FALSE_CLAIMS / 2 / tests)
        chance = 2 * spread.sf(abs(gap))
    return gap, max(gap - margin, -1), min(gap + margin, 1), chance if telling >= FEWEST_TELLING else 1
