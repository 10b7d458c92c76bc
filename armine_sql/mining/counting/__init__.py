"""The ways to count support, and the planner that picks among them."""
