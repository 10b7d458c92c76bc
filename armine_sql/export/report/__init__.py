"""A run as HTML: an explorer in one offline page, and a summary for notebooks."""
