"""Files for the user's own records: private spreadsheets, and a study's figures and LaTeX tables."""
