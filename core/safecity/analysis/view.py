"""A dataset as every page, command and brief sees it: checked, scored, and with the user's corrections."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from safecity.analysis.times import add_times
from safecity.models.scoring import Scores
from safecity.reports.circumstances import CIRCUMSTANCES, UNSPECIFIED
from safecity.reports.dataset import Dataset, Edits
from safecity.reports.forms import FORMS
from safecity.reports.quality import Assessment, Finding, assess
from safecity.reports.quality.findings import summarise

YOU, SOURCE, MODEL = "corrected by you", "tagged in the source", "predicted by the model"
SOURCES = (YOU, SOURCE, MODEL)
NOT_YET = "not read yet"


@dataclass(frozen=True, eq=False)
class View:
    dataset: Dataset
    edits: Edits
    scores: Scores | None
    """None while the model is still reading; counts then rest on tags and corrections alone."""
    findings: list[Finding]
    table: pd.DataFrame
    """Every report, indexed by its position: the assessed table, the scores' table, and these columns.

    `<form>`: yes, no or missing, from the correction, else the tag, else the prediction; `by_<form>` says which.
    `<circumstance>`: one class or "", from the source, else the model; `by_<circumstance>` says which.
    `day`: the trusted date, else the date as entered, which tells one sitting from another if nothing more.
    `hour`, `band`, `weekday`, `daypart`, `by_daypart`, `lost_pm`: see `times.add_times`.
    """

    @cached_property
    def counted(self) -> pd.DataFrame:
        """The reports that count: copies stand once."""
        return self.table[self.table["counted"]]

    @cached_property
    def forms(self) -> list[str]:
        """The forms that are known for any report."""
        return [form for form in FORMS if self.table[form].notna().any()]

    @cached_property
    def cities(self) -> list[str]:
        """Busiest first."""
        return [str(city) for city in self.counted["city"].value_counts().index if city]

    def summary(self) -> list[str]:
        """What was set aside and why, with no text from the file."""
        return summarise(self.findings)


def build_view(
    dataset: Dataset, scores: Scores | None, edits: Edits | None = None, assessment: Assessment | None = None
) -> View:
    edits = edits or Edits()
    assessment = assessment or assess(dataset.reports, edits)
    reports = assessment.table
    predicted = scores.table() if scores else pd.DataFrame({"status": NOT_YET}, reports.index)
    corrections = pd.DataFrame.from_dict(edits.corrections, orient="index", dtype="boolean")
    corrected = corrections.reindex(index=reports["id"], columns=list(FORMS)).astype("boolean").set_axis(reports.index)

    columns = {}
    for form in FORMS:
        prediction = predicted.get(f"pred_{form}", pd.Series(pd.NA, reports.index)).astype("boolean")
        answers = {YOU: corrected[form], SOURCE: reports[f"tag_{form}"], MODEL: prediction}
        columns[form], columns[f"by_{form}"] = _first_known(answers)
    for name in CIRCUMSTANCES:
        tagged = (
            reports[f"tag_{name}"]
            .str.replace(rf"^{UNSPECIFIED}\|", "", regex=True)
            .str.replace(r"\|.*", "", regex=True)
        )
        answers = {SOURCE: tagged, MODEL: predicted.get(name, pd.Series("", reports.index))}
        answer, columns[f"by_{name}"] = _first_known({by: each.mask(each == "") for by, each in answers.items()})
        columns[name] = answer.fillna("").replace(UNSPECIFIED, "")

    columns["day"] = reports["date"].fillna(dataset.reports["date"])
    scored = predicted.drop(columns=list(CIRCUMSTANCES), errors="ignore")
    table = pd.concat([reports, scored, pd.DataFrame(columns)], axis="columns")
    table, clock_findings = add_times(table, dataset.reports["time"], edits)
    return View(dataset, edits, scores, [*assessment.findings, *clock_findings], table)


def _first_known(answers: dict[str, pd.Series]) -> tuple[pd.Series, pd.Series]:
    first, *others = answers.values()
    for other in others:
        first = first.fillna(other)
    codes = np.select([answer.notna() for answer in answers.values()], range(len(answers)), len(answers))
    return first, pd.Series(pd.Categorical.from_codes(codes, pd.Index([*answers, ""])), first.index)


def has(rows: pd.DataFrame, form: str) -> "pd.Series[bool]":
    """Which reports are known to be of a form."""
    return pd.Series(rows[form].to_numpy(bool, na_value=False), rows.index, name=form)


def forms_of(report: "pd.Series[Any] | Mapping[Any, Any]") -> list[str]:
    return [form for form in FORMS if pd.notna(report[form]) and report[form]]
