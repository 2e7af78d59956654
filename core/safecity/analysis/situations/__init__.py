"""Situations: a closed list of things that stories tell, found by their words in ten languages."""

from safecity.analysis.situations.catalogue import NEXT, Situation, all_situations, offered
from safecity.analysis.situations.detection import find_situations

__all__ = ["NEXT", "Situation", "all_situations", "find_situations", "offered"]
