"""Data quality: what in a reports table can be trusted, found from the table alone."""

from safecity.reports.quality.assessment import Assessment, assess
from safecity.reports.quality.doubts import CheckName, Doubt

__all__ = ["Assessment", "CheckName", "Doubt", "assess"]
