"""Apriori: the level loop, candidates, counting and rules."""
