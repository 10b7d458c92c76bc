"""One rule in plain words, with its simpler rules and example baskets."""
