"""Everything that is handed over, made from a `Summary` and a `Cover` alone. It cannot import a report."""
