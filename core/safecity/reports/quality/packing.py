"""An assessment as plain arrays, which can be stored without pickling. They hold only what the checks changed."""

import json
from io import BytesIO
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from safecity.reports.quality.assessment import Assessment
from safecity.reports.quality.doubts import CheckName, Doubt
from safecity.reports.quality.piles import Scale
from safecity.reports.quality.rules import RULES_BY_NAME

_READERS: dict[str, Any] = {each.__name__: each for each in (tuple, list, dict, pd.Timestamp, Scale)}


def packed(assessment: Assessment, reports: pd.DataFrame) -> dict[str, NDArray[Any]]:
    """Pack the assessment of some reports."""
    table, changes = assessment.table, BytesIO()
    table[[name for name in table if name not in reports or not table[name].equals(reports[name])]].to_feather(changes)
    doubts = [
        [
            each.key,
            each.check,
            each.rows.tolist(),
            _typed(each.facts),
            [rule.name for rule in each.rules],
            each.ruling,
            bool(each.minor),
        ]
        for each in assessment.findings
    ]
    return {"changes": np.frombuffer(changes.getvalue(), np.uint8), "doubts": np.array(json.dumps(doubts).encode())}


def unpacked(arrays: dict[str, NDArray[Any]], reports: pd.DataFrame) -> Assessment:
    """Give back the assessment that was packed for these reports."""
    doubts = [
        Doubt(
            key,
            CheckName(check),
            pd.Index(rows, name=reports.index.name),
            _untyped(facts),
            tuple(RULES_BY_NAME[name] for name in rules),
            *rest,
        )
        for key, check, rows, facts, rules, *rest in json.loads(arrays["doubts"].item())
    ]
    changes = pd.read_feather(BytesIO(arrays["changes"].tobytes())).set_axis(reports.index)
    return Assessment(reports.assign(**{name: changes[name] for name in changes.columns}), doubts)


def _typed(value: Any) -> tuple[str, Any]:
    """JSON alone would turn a tuple into a list, and a date or a `Scale` into text."""
    if isinstance(value, tuple | list | dict):
        return type(value).__name__, list(map(_typed, value.items() if isinstance(value, dict) else value))
    if isinstance(value, pd.Timestamp | Scale):
        return type(value).__name__, str(value)
    return "", value.item() if isinstance(value, np.generic) else value


def _untyped(typed: tuple[str, Any]) -> Any:
    kind, value = typed
    return _READERS[kind](map(_untyped, value) if isinstance(value, list) else value) if kind else value
