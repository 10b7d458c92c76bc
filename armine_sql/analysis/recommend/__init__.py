"""The next items for carts."""
