"""Models over bags of words: the paper's classical rows, a tuned TF-IDF baseline, and always "no"."""

from safecity.models.classical.model import load

__all__ = ["load"]
