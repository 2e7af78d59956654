"""SafeCity Explorer: patterns in survivors' stories, and where a model misreads them."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from safecity.api.app import open_app
    from safecity.api.studying import study
    from safecity.corpus.join import read_corpus
    from safecity.explainers.counterfactuals import counterfactuals
    from safecity.explainers.story import explain
    from safecity.exports.latex import to_latex
    from safecity.models.function import function_model
    from safecity.models.scoring import classify
    from safecity.reports.reading import read_reports
    from safecity.workspace.own_models import load_model

# ONNX Runtime reports to Microsoft from the moment it is imported, unless this is set first.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"

__all__ = [
    "classify",
    "counterfactuals",
    "explain",
    "function_model",
    "load_model",
    "open_app",
    "read_corpus",
    "read_reports",
    "study",
    "to_latex",
]

_MODULES = {
    "classify": "models.scoring",
    "counterfactuals": "explainers.counterfactuals",
    "explain": "explainers.story",
    "function_model": "models.function",
    "load_model": "workspace.own_models",
    "open_app": "api.app",
    "read_corpus": "corpus.join",
    "read_reports": "reports.reading",
    "study": "api.studying",
    "to_latex": "exports.latex",
}


def __getattr__(name: str) -> Any:
    # Imported on first use, so that `safecity --help` waits for neither pandas nor torch.
    if name not in _MODULES:
        raise AttributeError(f"module 'safecity' has no attribute {name!r}")
    return getattr(import_module(f"safecity.{_MODULES[name]}"), name)
