"""Models over bags of words: the paper's classical rows, a tuned TF-IDF baseline, and always "no"."""
