"""How many rules a page holds. The command's help reads these, so nothing heavy is imported."""

DEFAULT_RULES = 10_000
MOST_RULES = 100_000
