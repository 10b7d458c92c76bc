"""From a source to coded baskets and their frequent items."""
