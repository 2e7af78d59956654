"""Backups of kept work: their files and folders, making and thinning them, carrying erasures to them, and restoring."""
