"""A look at the baskets, and at what each minsup would give."""
