"""Data files of every kind, as grids of rows and columns."""

from pathlib import Path

STANDARD_INPUT = Path("-")
