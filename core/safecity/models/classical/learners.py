"""Yes-or-no classifiers. scikit-learn fits each; what it learnt is kept as plain arrays, so nothing is pickled."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
from scipy.sparse import csr_matrix
from scipy.special import expit, logit
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.naive_bayes import GaussianNB
from sklearn.svm import SVC, LinearSVC

from safecity.models.base import Arrays, Floats

RBF_GAMMA = 1.0
"""What scikit-learn's "scale" comes to for sparse rows of unit length."""


@dataclass(frozen=True)
class Learner:
    """One classical method: how to fit it, apply it and tune it."""

    fit: Callable[..., Arrays]
    """(rows, tags, one value from each entry of `grid`) -> what was learnt."""
    logits: Callable[[Arrays, csr_matrix], Floats]
    features: tuple[tuple[str, ...], ...]
    """The sets of `features.PARTS` to choose from."""
    grid: dict[str, list[float]] = field(default_factory=dict)
    gives_margins: bool = False
    """Whether `logits` are distances that must be scaled before they are read as odds."""

    def probabilities(self, learnt: list[Arrays], rows: csr_matrix) -> Floats:
        """Score rows by each label's classifier, whose "scale" is the slope and offset that make its logits odds."""
        return expit(np.column_stack([own["scale"][0] * self.logits(own, rows) + own["scale"][1] for own in learnt]))


def _linear(fitted: LogisticRegression | LinearSVC) -> Arrays:
    return {"weights": fitted.coef_[0], "bias": fitted.intercept_}


def fit_logistic(rows: csr_matrix, tags: Floats, cost: float) -> Arrays:
    """Fit a logistic regression."""
    return _linear(LogisticRegression(C=cost, solver="liblinear", dual=True, random_state=0).fit(rows, tags))


def fit_linear_svm(rows: csr_matrix, tags: Floats, cost: float) -> Arrays:
    """Fit a linear support vector machine."""
    return _linear(LinearSVC(C=cost, random_state=0).fit(rows, tags))


def linear_logits(learnt: Arrays, rows: csr_matrix) -> Floats:
    """Apply a linear model."""
    return np.asarray(rows @ learnt["weights"] + learnt["bias"])


def fit_bayes(rows: csr_matrix, tags: Floats, smoothing: float) -> Arrays:
    """Fit Gaussian naive Bayes.

    The log ratio of two Gaussians is a parabola in each feature, which sparse rows can be put into directly.
    """
    fitted = GaussianNB(var_smoothing=smoothing).fit(rows.toarray(), tags)
    means = fitted.theta_
    variances = fitted.var_
    yes_minus_no = np.array([-1, 1])
    constants = np.log(fitted.class_prior_) - (np.log(variances) + means**2 / variances).sum(axis=1) / 2
    return {
        "squares": yes_minus_no @ (-0.5 / variances),
        "weights": yes_minus_no @ (means / variances),
        "bias": np.array([yes_minus_no @ constants]),
    }


def bayes_logits(learnt: Arrays, rows: csr_matrix) -> Floats:
    """Apply Gaussian naive Bayes."""
    return np.asarray(rows.power(2) @ learnt["squares"] + linear_logits(learnt, rows))


def fit_svm(rows: csr_matrix, tags: Floats, cost: float) -> Arrays:
    """Fit a support vector machine with an RBF kernel."""
    fitted = SVC(C=cost, gamma=RBF_GAMMA, cache_size=500).fit(rows, tags)
    vectors = fitted.support_vectors_
    support = {"data": vectors.data, "indices": vectors.indices, "indptr": vectors.indptr}
    return support | {"weights": fitted.dual_coef_.toarray()[0], "bias": fitted.intercept_}


def svm_logits(learnt: Arrays, rows: csr_matrix) -> Floats:
    """Apply a support vector machine with an RBF kernel."""
    shape = len(learnt["weights"]), rows.shape[1]
    vectors = csr_matrix((learnt["data"], learnt["indices"], learnt["indptr"]), shape)
    return linear_logits(learnt, rbf_kernel(rows, vectors, RBF_GAMMA))


def fit_forest(rows: csr_matrix, tags: Floats, leaf_size: int) -> Arrays:
    """Fit a random forest, as all trees' nodes in one list, in which a leaf has no child (-1)."""
    forest = RandomForestClassifier(min_samples_leaf=leaf_size, random_state=0).fit(rows, tags)
    trees = [estimator.tree_ for estimator in forest.estimators_]
    roots = np.cumsum([0] + [tree.node_count for tree in trees[:-1]])
    children = [np.column_stack([tree.children_left, tree.children_right]) for tree in trees]
    return {
        "roots": roots,
        "children": np.vstack([np.where(own < 0, -1, own + root) for own, root in zip(children, roots, strict=True)]),
        "feature": np.concatenate([tree.feature for tree in trees]),
        "threshold": np.concatenate([tree.threshold for tree in trees]),
        "share": np.concatenate([tree.value[:, 0, 1] for tree in trees]),
    }


def forest_logits(learnt: Arrays, rows: csr_matrix) -> Floats:
    """Apply a random forest."""
    # The trees were grown on single precision, and split between neighbouring values of it.
    values = rows.astype(np.float32).toarray()
    nodes = np.tile(learnt["roots"], (len(values), 1))
    while (walking := learnt["children"][nodes, 0] >= 0).any():
        at = nodes[walking]
        goes_right = values[walking.nonzero()[0], learnt["feature"][at]] > learnt["threshold"][at]
        nodes[walking] = learnt["children"][at, goes_right.astype(int)]
    return np.asarray(logit(learnt["share"][nodes].mean(axis=1)))


_WORDS = ("words",)
_COMMON = ("common words",)
_PAIRS = ("words and pairs",)
LEARNERS = {
    "always-no": Learner(lambda rows, tags: {}, lambda learnt, rows: np.full(rows.shape[0], -np.inf), ((),)),
    "linear-svm": Learner(
        fit_linear_svm, linear_logits, (_WORDS, _PAIRS), {"cost": [0.03, 0.1, 0.3]}, gives_margins=True
    ),
    "gaussian-nb": Learner(fit_bayes, bayes_logits, (_WORDS, _COMMON), {"smoothing": [1e-9, 0.1, 1, 3]}),
    "logistic": Learner(fit_logistic, linear_logits, (_WORDS, _PAIRS), {"cost": [1, 2, 4, 8]}),
    "svm": Learner(fit_svm, svm_logits, (_WORDS, _COMMON), {"cost": [1, 3]}, gives_margins=True),
    "random-forest": Learner(fit_forest, forest_logits, (_WORDS, _COMMON), {"leaf_size": [1, 3]}),
    "tfidf": Learner(
        fit_logistic, linear_logits, ((*_WORDS, "characters"), (*_PAIRS, "characters")), {"cost": [0.5, 1, 2, 4]}
    ),
}
