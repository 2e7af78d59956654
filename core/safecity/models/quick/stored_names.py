"""The names under which a quick model and its scores are stored."""

KIND = "quick"
MARGINS = "margins"
"""Among a quick model's scores: stories x `QuickModel.tried`, the log-odds by which each is over its threshold."""
