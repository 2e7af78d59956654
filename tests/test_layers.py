import re
from pathlib import Path

import pytest

import safecity

STAGES = ["reports", "corpus", "models", "explainers", "analysis", "sharing", "workspace", "cli"]


@pytest.mark.parametrize("stage", STAGES)
def test_no_stage_imports_a_later_one_or_streamlit(stage):
    later = [f"safecity.{name}" for name in STAGES[STAGES.index(stage) + 1 :]]
    forbidden = re.compile(rf"^\s*(?:from|import) ({'|'.join([*later, 'streamlit', 'ui'])})\b", re.MULTILINE)
    files = list((Path(safecity.__file__).parent / stage).rglob("*.py"))
    assert files
    assert [path.name for path in files if forbidden.search(path.read_text("utf-8"))] == []
