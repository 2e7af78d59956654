"""Training a model of any kind into a checkpoint."""
