"""What the training of every family of model shares: the parts of the reports, a new folder, and epochs."""
