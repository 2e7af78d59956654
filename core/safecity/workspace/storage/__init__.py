"""The files of the data folder: their tables, their lock, their backups, and restoring them."""
