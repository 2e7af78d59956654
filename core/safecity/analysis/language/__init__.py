"""What a view's stories say: their themes, common details, word map and search."""
