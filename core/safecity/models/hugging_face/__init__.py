"""Hugging Face text classifiers. Only safetensors weights are read, and no code that comes with a model is run."""
