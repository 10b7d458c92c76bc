"""The old names, until their users have moved."""

from armine_sql.mining.prepare.baskets import prepare

__all__ = ["prepare"]
