"""The user's own categories, learnt from her tags in seconds, on top of the shipped encoder.

This module tells such a model from others without importing scikit-learn, which takes a second.
"""

from safecity.models.base import Settings
from safecity.models.checkpoint import Checkpoint
from safecity.models.registry import shipped_encoder

KIND = "quick"
MARGINS = "margins"
"""Among a quick model's scores: stories x `QuickModel.tried`, the log-odds by which each is over its threshold."""


def is_from_another_encoder(settings: Settings) -> bool:
    """Tell whether a model is a quick one that was built on another encoder than the one installed."""
    return settings.kind == KIND and settings.details.get("encoder") != shipped_encoder().digest


def is_outdated(settings: Settings) -> bool:
    """Tell whether a quick model's weights mean nothing to the installed encoder.

    They still do if that encoder was trained on from the one that they were built on, as its vectors move little.
    """
    forebears = shipped_encoder().settings.details.get("forebears", [])
    return is_from_another_encoder(settings) and settings.details.get("encoder") not in forebears


def reader_of(checkpoint: Checkpoint) -> Checkpoint:
    """Give the model that reads the stories for another: the encoder for a quick one, and else that model itself."""
    return shipped_encoder() if checkpoint.settings.kind == KIND else checkpoint
