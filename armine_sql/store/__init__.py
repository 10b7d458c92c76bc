"""The stored format, its views and the catalogue of measures."""
