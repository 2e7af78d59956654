"""The data checks, one a file. `assessment.py` runs them in order."""
