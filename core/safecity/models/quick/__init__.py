"""The user's own categories, learnt from her tags in seconds, on top of the shipped encoder."""

from safecity.models.quick.model import KIND, QuickModel, load

__all__ = ["KIND", "QuickModel", "load"]
