"""Behavioural tests in the manner of CheckList (Ribeiro et al., 2020), on model-written sentences."""

from typing import Any

import pandas as pd

from safecity.models.base import Model
from safecity.models.evaluation.metrics import share
from safecity.paths import asset
from safecity.reports.circumstances import CIRCUMSTANCES
from safecity.reports.private_incidents import private_probability

PRIVATE = "private"
SUITES = {"kind": "suite.csv", "language": "suite-by-language.csv"}


def read_suite(by: str = "kind") -> pd.DataFrame:
    """Read the English cases of each "kind", or the same cases in each "language".

    The columns are that, part (dev or test), text, changed_text, and the claims to be `yes` and `no`. A claim is a
    label, a class as the product shows it ("time_of_day=day"), or "private".
    """
    cases = pd.read_csv(asset(f"behaviour/{SUITES[by]}"), dtype="str", keep_default_na=False)
    return cases.assign(changed_text=cases.get("changed_text", ""))


def listed_labels(cell: str) -> set[str]:
    """Read a cell that lists names with | between them."""
    return set(cell.split("|")) - {""}


def run_cases(model: Model, cases: pd.DataFrame) -> pd.DataFrame:
    """Add to the cases the labels `predicted`, and whether each `passed`, at the model's own thresholds.

    What the model cannot find is not asked of it, and a case that asks nothing else is left out.
    """
    texts = list(dict.fromkeys([*cases["text"], *cases["changed_text"]]))
    claims = _claims(model, texts)
    found = {text: set(claims.columns[row]) for text, row in zip(texts, claims.to_numpy(), strict=True)}
    known, labels = set(claims.columns), set(model.labels)
    asked, passed = [], []
    for text, changed, *cells in cases[["text", "changed_text", "yes", "no"]].to_numpy():
        yes, no = (listed_labels(cell) & known for cell in cells)
        steady = not changed or found[changed] & labels == found[text] & labels
        asked.append(bool(changed or yes or no))
        passed.append(yes <= found[text] and not no & found[text] and steady)
    predicted = ["|".join(sorted(found[text] & labels)) for text in cases["text"]]
    return cases.assign(predicted=predicted, passed=passed)[asked]


def score_suite(model: Model, part: str, by: str) -> dict[str, dict[str, Any]]:
    """Give, for each "kind" of case or each "language", the number of cases, and an `Estimate` of the share passed."""
    suite = read_suite(by)
    return {
        str(group): {"cases": len(cases), "passed": share(cases["passed"].to_numpy(bool))}
        for group, cases in run_cases(model, suite[suite["part"] == part]).groupby(by, sort=False)
    }


def _claims(model: Model, texts: list[str]) -> pd.DataFrame:
    """A row for each text, and a column of flags for everything that this model can find."""
    prediction = model.predict(texts)
    settings = model.settings
    flags = dict(zip(model.labels, settings.says_yes(prediction.probabilities).T, strict=True))
    for name, values in prediction.circumstances.items():
        shown = settings.shown_classes(name, values)
        flags |= {f"{name}={option}": shown == option for option in CIRCUMSTANCES[name].classes}
    if "private_threshold" in settings.details:
        flags[PRIVATE] = private_probability(prediction.circumstances) >= settings.details["private_threshold"]
    return pd.DataFrame(flags)
