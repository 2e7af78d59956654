"""The user's own categories, learnt from her tags in seconds, on top of the shipped encoder.

This module tells such a model from others without importing scikit-learn, which takes a second.
"""

from safecity.errors import SafeCityError
from safecity.messages import msg
from safecity.models.base import Model, Settings
from safecity.models.checkpoint import WEIGHTS, Checkpoint
from safecity.models.quick.stored_names import KIND as KIND
from safecity.models.quick.stored_names import MARGINS as MARGINS
from safecity.models.registry import shipped_encoder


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


def load(checkpoint: Checkpoint) -> Model:
    """Open a quick model. Raises `SafeCityError` if it `is_outdated`."""
    from safetensors.numpy import load as load_weights

    from safecity.models.quick.model import QuickModel
    from safecity.models.quick.verdicts import laid_over

    if is_outdated(checkpoint.settings):
        raise SafeCityError(
            msg(
                "The model '{name}' is from another version of the app; learn from your tags again.",
                name=checkpoint.name,
            )
        )
    arrays = load_weights((checkpoint.folder / WEIGHTS).read_bytes())
    settings = checkpoint.settings
    if is_from_another_encoder(settings):
        settings = laid_over(shipped_encoder().settings, settings)
    return QuickModel(settings, checkpoint.digest, arrays, shipped_encoder())
