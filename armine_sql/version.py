"""The version of armine-sql."""

VERSION = "0.1.0"
