"""Loading, checking and keeping the user's own reports."""
