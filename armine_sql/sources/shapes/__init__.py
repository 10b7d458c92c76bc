"""Turn a grid of any shape into order lines."""
