"""What the encoder and Hugging Face classifiers share: reading a story in windows of word pieces."""
