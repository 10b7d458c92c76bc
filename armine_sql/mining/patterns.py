"""Match items against the patterns of --antecedent, --consequent, --contains and --exclude."""

import difflib
from collections.abc import Iterable

from armine_sql.engines.base import Engine
from armine_sql.engines.script import fail_if
from armine_sql.errors import OptionError
from armine_sql.options.declare import flag
from armine_sql.options.patterns import Patterns
from armine_sql.templates import Sql, commas, joined, literal, sql

_MOST_COMPARED = 20_000


def matches(patterns: Iterable[str]) -> Sql:
    """Whether a row's `item` or `label` matches any pattern."""
    tests = [
        sql(
            "CAST(item AS VARCHAR) LIKE {like} ESCAPE '!' OR label LIKE {like} ESCAPE '!'",
            like=literal(_as_like(pattern)),
        )
        for pattern in patterns
    ]
    return sql("({tests})", tests=joined(" OR ", tests)) if tests else sql("FALSE")


def check_patterns(engine: Engine, templates: Patterns, items: Sql, what: str = "item") -> None:
    """Refuse a pattern that matches no row of `items`, a table with `item` and `label`."""
    keys = ("antecedent", "consequent", "contains", "exclude")
    asked = [(key, pattern) for key in keys for pattern in getattr(templates, key)]
    for key, pattern in asked:
        test = matches([pattern])
        missing = sql("NOT EXISTS (SELECT 1 FROM {t} AS known WHERE {test})", t=items, test=test)
        fail_if(engine, missing, f"{flag(key)} {pattern!r} matches no {what}. Check its spelling.")
    if not asked or not engine.executes:
        return
    hits = commas(
        sql("count(CASE WHEN {test} THEN 1 END)", test=matches([pattern])) for _, pattern in asked
    )
    [found] = engine.fetch(sql("SELECT {hits} FROM {items} AS known", hits=hits, items=items))
    for (key, pattern), count in zip(asked, found, strict=True):
        if not count:
            hint = suggestion(engine, pattern, items)
            raise OptionError(f"{flag(key)} {pattern!r} matches no {what}. {hint}")


def suggestion(engine: Engine, text: str, items: Sql) -> str:
    """A sentence that offers the labels nearest to a text."""
    wanted = text.replace("*", "").casefold()
    select = sql(
        "SELECT label FROM {items} AS known WHERE label IS NOT NULL GROUP BY label "
        "ORDER BY abs(length(label) - {length}) ASC, label ASC LIMIT {most}",
        items=items,
        length=len(wanted),
        most=_MOST_COMPARED,
    )
    labels = {label.casefold(): label for (label,) in engine.fetch(select)}
    near = difflib.get_close_matches(wanted, labels) + [key for key in labels if wanted in key]
    if not near:
        return "Check its spelling, or use * for any text."
    return (
        f"Did you mean {' or '.join(repr(labels[key]) for key in list(dict.fromkeys(near))[:3])}?"
    )


def _as_like(pattern: str) -> str:
    return pattern.translate({ord("*"): "%"} | {ord(mark): "!" + mark for mark in "!%_"})
