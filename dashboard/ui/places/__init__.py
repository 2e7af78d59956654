"""The map, the ranked list beside it, and the panels below."""
