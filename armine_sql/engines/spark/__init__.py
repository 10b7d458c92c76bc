"""Spark. Only `engine` needs its driver."""
