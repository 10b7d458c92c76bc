"""The tables and views of `related`. They have a schema to themselves."""

from armine_sql.engines.base import OWN_PREFIX, Engine
from armine_sql.engines.publication import REGISTER, RUN, Claim, Publication
from armine_sql.errors import ResultError
from armine_sql.store.format import FORMAT_VERSION
from armine_sql.templates import Sql, render

_COLUMNS = {
    "together": (
        *("item", "label", "rank", "other", "other_label"),
        *("baskets", "expected", "score", "basis"),
    ),
    "substitutes": ("item", "label", "other", "other_label", "baskets", "expected", "p_value"),
}


def claim_related(
    engine: Engine, schema: str, *, substitutes: bool, customers: bool
) -> Publication:
    if RUN in engine.objects(schema):
        raise ResultError(f"The schema {schema} holds a run's rules. Choose another with --into.")
    wanted = {"together": _COLUMNS["together"]}
    if substitutes:
        wanted["substitutes"] = _COLUMNS["substitutes"] + ("shared_customers",) * customers
    views = {
        view: render(
            "store/related#view",
            view=view,
            columns=columns,
            table=engine.stored(schema, OWN_PREFIX + view),
        )
        for view, columns in wanted.items()
    }
    names = frozenset({REGISTER, *views, *(OWN_PREFIX + view for view in views)})
    return Publication(schema, {}, views, engine.claim(Claim(schema, names, FORMAT_VERSION)))


def published_views(engine: Engine, schema: str) -> dict[str, Sql]:
    """A SELECT in order of each of these views that a schema holds."""
    found = engine.objects(schema)
    return {
        view: render("store/related#listing", view=view, rows=engine.qualified(schema, view))
        for view in _COLUMNS
        if view in found and OWN_PREFIX + view in found
    }
