"""The result of a run: its views, and all that can be asked of it."""

from armine_sql.api.result.listing import Listing
from armine_sql.api.result.questions import Questions
from armine_sql.api.result.showing import Showing


class Result(Listing, Questions, Showing):
    """Each view is an attribute. Close it, or use `with`, to release a file that it opened."""
