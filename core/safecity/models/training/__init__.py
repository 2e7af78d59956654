"""What the training of every family of model shares: examples, a new folder, and going on after a stop."""
