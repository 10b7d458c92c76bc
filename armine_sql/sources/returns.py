"""Point out negative quantities: a return is no purchase, but is mined as one."""

import re

from armine_sql.engines.base import Builder
from armine_sql.options.mining import MiningOptions
from armine_sql.plurals import counted
from armine_sql.sources.source import Source
from armine_sql.templates import name, render

_QUANTITY = re.compile(r"((sales?|order|item)[ _]?)?(quantity|qty|units)([ _]?sold)?", re.I)
_SIGNED = re.compile(r"(TINY|SMALL|BIG|HUGE)?INT(EGER|\d)?|(DOUBLE|DECIMAL|NUMERIC|FLOAT|REAL).*")


def returns_warning(engine: Builder, lines: Source, options: MiningOptions) -> list[str]:
    """A column is taken for the quantity by its name. Without one, --value is looked at."""
    named = [
        column
        for column, kind in lines.columns.items()
        if _QUANTITY.fullmatch(column) and _SIGNED.fullmatch(kind.upper()) and column != lines.item
    ]
    if named:
        amount = name(named[0])
        typed = (
            named[0]
            if named[0].isidentifier() and engine.dialect.name != "postgres"
            else amount.text
        )
    elif options.value:
        amount, typed = engine.verbatim(options.value), options.value
    else:
        return []
    kept = options.filter and engine.verbatim(options.filter)
    found = engine.peek(render("sources/returns", lines=lines, amount=amount, kept=kept))
    if not (found and found[0][0]):
        return []
    baskets, rows = found[0]
    return [
        f"{typed} is negative in {counted(int(rows), 'row')} of {counted(baskets, 'basket')}, "
        f"which are mined as if they were sales. Leave them out with --filter '{typed} > 0'"
        + " beside your own condition" * bool(options.filter)
        + "."
    ]
