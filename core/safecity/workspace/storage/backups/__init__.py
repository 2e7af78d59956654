"""Backups of kept work: their files and folders, making and thinning them, and carrying erasures to them."""
