"""Distances, areas, towns and streets, apart from any report."""
