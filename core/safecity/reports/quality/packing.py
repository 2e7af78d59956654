"""An assessment as plain arrays, which can be stored without pickling. They hold only what the checks changed."""

import json
from io import BytesIO
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from safecity.reports.quality.assessment import Assessment
from safecity.reports.quality.doubts import CheckName, Doubt
from safecity.reports.quality.rules import CheckRule


def packed(assessment: Assessment, reports: pd.DataFrame) -> dict[str, NDArray[Any]]:
    """Pack the assessment of some reports."""
    table = assessment.table
    changes = BytesIO()
    table[[name for name in table if name not in reports or not table[name].equals(reports[name])]].to_feather(changes)
    doubts = json.dumps([vars(each) for each in assessment.doubts], default=_as_json).encode()
    return {"changes": np.frombuffer(changes.getvalue(), np.uint8), "doubts": np.array(doubts)}


def unpacked(arrays: dict[str, NDArray[Any]], reports: pd.DataFrame) -> Assessment:
    """Give back the assessment that was packed for these reports."""
    doubts = []
    for each in json.loads(arrays["doubts"].item()):
        if day := each["facts"].get("day"):
            each["facts"]["day"] = pd.Timestamp(day)
        rows = pd.Index(each["rows"], name=reports.index.name)
        rules = tuple(CheckRule[name] for name in each["rules"])
        doubts.append(Doubt(**each | {"check": CheckName(each["check"]), "rows": rows, "rules": rules}))
    changes = pd.read_feather(BytesIO(arrays["changes"].tobytes())).set_axis(reports.index)
    return Assessment(reports.assign(**{name: changes[name] for name in changes.columns}), doubts)


def _as_json(value: CheckRule | pd.Timestamp | pd.Index | np.generic) -> Any:
    if isinstance(value, CheckRule):
        return value.name
    return str(value) if isinstance(value, pd.Timestamp) else value.tolist()
