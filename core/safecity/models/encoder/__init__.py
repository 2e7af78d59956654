"""The shipped model: a small BERT that reads labels, circumstances and spans in one pass."""
