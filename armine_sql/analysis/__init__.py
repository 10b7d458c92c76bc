"""Questions asked of baskets and stored results. Nothing here writes."""
