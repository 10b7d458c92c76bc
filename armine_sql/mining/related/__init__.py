"""What is bought with each item, and what is bought instead of it."""
