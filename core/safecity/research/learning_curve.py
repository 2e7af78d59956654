"""How well a quick model learns categories that its encoder has never been taught.

The corpus's forms stand in for an organisation's categories, and random draws from its training split for her file.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.stats import sem, t
from sklearn.metrics import average_precision_score, roc_auc_score

from safecity.models.base import Floats, Settings
from safecity.models.checkpoint import Checkpoint
from safecity.models.folders import MemoryFolder
from safecity.models.quick import MARGINS
from safecity.models.quick.features import Features, hashed_ngrams
from safecity.models.quick.fitting import fit_ridge
from safecity.models.quick.learning import learn
from safecity.models.quick.model import QuickModel
from safecity.models.quick.review_order import turns
from safecity.models.quick.verdicts import Confusion, verdicts_of
from safecity.models.scoring import OK, Scores
from safecity.phrases import markdown_table
from safecity.reports import columns as col
from safecity.reports.categories import FORMS
from safecity.reports.retellings import separate_accounts

SIZES = (100, 300, 1000)
POOL = 1500
_FEWEST_YES = 5
_ROUNDS = 4
_UNTAUGHT = Settings("encoder", "", ["nothing"], {"nothing": 0.5})
_TAGS = col.tag.each(FORMS)


@dataclass(frozen=True, eq=False)
class EncodedReports:
    """Tagged reports, with the vectors of an encoder that never learnt their categories."""

    reports: pd.DataFrame
    vectors: Floats

    def take(self, rows: NDArray[np.int_]) -> "EncodedReports":
        """Give some of them."""
        return EncodedReports(self.reports.iloc[rows], self.vectors[rows])

    def tags(self, name: str) -> NDArray[np.bool_]:
        """Give one category's tags."""
        return self.reports[col.tag(name)].to_numpy(bool)

    @property
    def read(self) -> Scores:
        """As an encoder's scores."""
        count = len(self.reports)
        arrays = {"status": np.full(count, OK), "probabilities": np.zeros((count, 1)), "activations": self.vectors}
        return Scores(_UNTAUGHT, arrays | {"translated": np.zeros(count, bool)})

    def model(self) -> QuickModel:
        """Learn from them as the product does."""
        settings, arrays = learn(self.reports, self.read, "study")
        return QuickModel(settings, "", arrays, Checkpoint(MemoryFolder(""), _UNTAUGHT))

    def margins(self, model: QuickModel) -> pd.DataFrame:
        """Give a model's log-odds over its threshold, by category."""
        return pd.DataFrame(
            model.rescored(self.reports[col.TEXT], self.read.arrays).arrays[MARGINS], columns=model.tried
        )


def choose_reports(corpus: pd.DataFrame, split: str) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Give the reports to draw from and those to score on: tagged for every form, and none retelling another."""
    tagged = corpus.dropna(subset=_TAGS)[[col.TEXT, col.SPLIT, *_TAGS]]
    both = pd.concat([tagged[tagged[col.SPLIT] == each] for each in ("train", split)])
    both = both.loc[separate_accounts(both[col.TEXT])]
    return both[both[col.SPLIT] == "train"].sample(POOL, random_state=0), both[both[col.SPLIT] == split]


def tables(pool: EncodedReports, scored: EncodedReports, draws: int, sizes: tuple[int, ...] = SIZES) -> Iterator[str]:
    """Yield three Markdown tables: the features, the verdicts, and the review queue."""
    random = np.random.default_rng(0)
    orders = [random.permutation(len(pool.reports)) for _ in range(draws)]
    files = {size: [pool.take(order[:size]) for order in orders] for size in sizes}
    yield markdown_table(
        ["reports", "n-grams", "vector", "both", "gain in AUC over n-grams", "over the vector"],
        [[f"{size:,}", *_compare_features(drawn, scored)] for size, drawn in files.items()],
    )
    yield markdown_table(
        ["reports", "forms predicted, of 11", "their F1, as reported", "on unseen stories", "with shuffled tags"],
        [[f"{size:,}", *_check_verdicts(drawn, scored, random)] for size, drawn in files.items()],
    )
    results = np.array([_ask(pool, order, sizes[0], scored) for order in orders])
    yield markdown_table(
        [f"{sizes[0]} more reports", "AUC", "average precision"],
        [
            ["at random", *(f"{each:.3f}" for each in results[:, 0].mean(axis=0))],
            ["from the review queue", *(f"{each:.3f}" for each in results[:, 1].mean(axis=0))],
            ["gain", *map(_with_interval, (results[:, 1] - results[:, 0]).T)],
        ],
    )


def _ranking(scored: EncodedReports, scores: dict[str, Floats]) -> Floats:
    """The mean AUC and average precision over some categories."""
    measures = (roc_auc_score, average_precision_score)
    return np.mean([[each(scored.tags(name), own) for each in measures] for name, own in scores.items()], axis=0)


def _with_interval(gains: Floats) -> str:
    low, high = gains.mean() + np.array(t.interval(0.95, len(gains) - 1)) * sem(gains)
    return f"{gains.mean():+.3f} ({low:+.3f} to {high:+.3f})"


def _compare_features(files: list[EncodedReports], scored: EncodedReports) -> list[str]:
    results = []
    unseen = hashed_ngrams(scored.reports[col.TEXT].tolist())
    for file in files:
        features = Features.of(hashed := hashed_ngrams(file.reports[col.TEXT].tolist()), file.vectors)
        rows = features.rows(hashed, file.vectors)
        others = features.rows(unseen, scored.vectors)
        ngrams = len(features.ngrams)
        names = [name for name in FORMS if file.tags(name).sum() >= _FEWEST_YES]
        parts = ((slice(ngrams), ngrams), (slice(ngrams, None), 0), (slice(None), ngrams))
        results.append(
            [
                _ranking(
                    scored,
                    {name: others[:, part] @ fit_ridge(rows[:, part], count, file.tags(name))[0] for name in names},
                )
                for part, count in parts
            ]
        )
    auc = np.array(results)[:, :, 0]
    return [
        *("{:.3f} / {:.3f}".format(*each) for each in np.mean(results, axis=0)),
        *(_with_interval(auc[:, 2] - auc[:, alone]) for alone in (0, 1)),
    ]


def _check_verdicts(files: list[EncodedReports], scored: EncodedReports, random: np.random.Generator) -> list[str]:
    pairs, by_luck = [], 0
    for file in files:
        model = file.model()
        margins = scored.margins(model)
        verdicts = verdicts_of(model.settings)
        for name in model.learnt:
            confusions = verdicts[name].learnt, Confusion.of(scored.tags(name), margins[name].to_numpy() >= 0)
            pairs.append([each.f1 for each in confusions if each])
        shuffled = file.reports.iloc[random.permutation(len(file.reports))][_TAGS].set_axis(file.reports.index)
        by_luck += len(EncodedReports(file.reports.assign(**shuffled), file.vectors).model().learnt)
    means = [f"{each:.2f}" for each in np.mean(pairs, axis=0)] if pairs else ["", ""]
    return [f"{len(pairs) / len(files):.1f}", *means, f"{by_luck} of {len(files) * len(FORMS)} predicted"]


def _ask(pool: EncodedReports, order: NDArray[np.int_], size: int, scored: EncodedReports) -> list[Floats]:
    """Double a file by chance, and by the queue with some learning in between. Score the forms that both can try."""
    tagged = order[:size]
    for _ in range(_ROUNDS):
        margins = pool.margins(pool.take(tagged).model()).to_numpy()
        unknown = np.broadcast_to(~np.isin(np.arange(len(margins)), tagged)[:, None], margins.shape)
        tagged = np.append(tagged, np.argsort(turns(margins, unknown), kind="stable")[: size // _ROUNDS])
    both = [scored.margins(pool.take(rows).model()) for rows in (order[: len(tagged)], tagged)]
    names = both[0].columns.intersection(both[1].columns)
    return [_ranking(scored, {name: margins[name].to_numpy() for name in names}) for margins in both]
