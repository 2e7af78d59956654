"""Teaching an encoder: its examples, recipe, loss and loop. Scoring needs none of this."""
