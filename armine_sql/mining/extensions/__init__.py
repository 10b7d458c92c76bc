"""Options that add to the search or narrow it."""
