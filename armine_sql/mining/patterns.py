"""Match items against the patterns of --antecedent, --consequent, --contains and --exclude."""

import difflib
from collections.abc import Iterable
from dataclasses import fields, replace
from typing import Any, TypeVar

from armine_sql.engines.base import Builder
from armine_sql.errors import OptionError
from armine_sql.options.declare import flag
from armine_sql.options.patterns import Patterns
from armine_sql.templates import Sql, render, sql

AnyPatterns = TypeVar("AnyPatterns", bound=Patterns)
_MOST_COMPARED = 20_000
_MOST_OFFERED = 3


def matches(patterns: Iterable[str]) -> Sql:
    """Whether a row's `item` or `label` matches any pattern."""
    likes = {_as_like(one): "*" in one for one in patterns}
    return render("mining/patterns#matches", likes=likes)


def respelled(engine: Builder, patterns: AnyPatterns, items: Sql) -> AnyPatterns:
    """A name as the data spells it, if that is in one way. A pattern with * ignores case anyway."""

    def spelling(text: str) -> str:
        select = render("mining/patterns#spellings", items=items, like=_as_like(text))
        found = [] if "*" in text else [one for (one,) in engine.peek(select) or []]
        return str(found[0]) if len(found) == 1 and "*" not in found[0] else text

    keys = (field.name for field in fields(Patterns))
    changed: dict[str, Any] = {key: [*map(spelling, getattr(patterns, key))] for key in keys}
    return replace(patterns, **changed)


def check_patterns(engine: Builder, patterns: Patterns, items: Sql, what: str = "item") -> None:
    """Refuse a pattern that matches no row of `items`, a table with `item` and `label`."""
    for field in fields(Patterns):
        for pattern in getattr(patterns, field.name):
            test = matches([pattern])
            missing = sql("NOT EXISTS (SELECT 1 FROM {t} AS known WHERE {x})", t=items, x=test)
            fault = f"{flag(field.name)} {pattern!r} matches no {what}."
            try:
                engine.refuse_if(missing, OptionError(f"{fault} Check its spelling."))
            except OptionError:
                raise OptionError(f"{fault} {suggestion(engine, pattern, items)}") from None


def suggestion(engine: Builder, text: str, items: Sql) -> str:
    """A sentence that offers the labels nearest to a text."""
    wanted = text.replace("*", "").casefold()
    select = render(
        "mining/patterns#labels_near", items=items, length=len(wanted), most=_MOST_COMPARED
    )
    labels = {label.casefold(): label for (label,) in engine.peek(select) or []}
    near = difflib.get_close_matches(wanted, labels) + [key for key in labels if wanted in key]
    if not near:
        return "Check its spelling, or use * for any text."
    offered = list(dict.fromkeys(near))[:_MOST_OFFERED]
    return f"Did you mean {' or '.join(repr(labels[key]) for key in offered)}?"


def _as_like(pattern: str) -> str:
    return pattern.translate({ord("*"): "%"} | {ord(mark): "!" + mark for mark in "!%_"})
