"""Read --sort: columns, each with a direction or else with its best values first."""

import difflib
from collections.abc import Iterable, Sequence

from armine_sql.errors import OptionError
from armine_sql.store.measures.catalogue import CELLS, MEASURES
from armine_sql.templates import Sql, commas, name, sql

_AMOUNTS = ("size", "support_count", "item_value", "basket_value", *CELLS)
ASC, DESC = False, True
Order = dict[str, bool]  # each column, with its direction


def sort_keys(sort: object, columns: Sequence[str]) -> Order:
    order: Order = {}
    for part in (part for text in texts(sort) for part in text.split(",")):
        order.setdefault(*_key(part, columns))
    return order


def texts(given: object) -> list[str]:
    """An option that takes a name or several."""
    if isinstance(given, Iterable) and not isinstance(given, str):
        return list(map(str, given))
    return [] if given is None else [str(given)]


def order_by(order: Order, ties: Order) -> Sql:
    """An undefined measure comes last, whatever the direction."""
    unused = {column: ties[column] for column in ties if column not in order}
    return commas(
        sql("{c} DESC NULLS LAST" if descending else "{c} ASC NULLS LAST", c=name(column))
        for column, descending in (order | unused).items()
    )


def known_column(flag: str, text: str, columns: Sequence[str]) -> str:
    """The column that a user means, in any case."""
    spellings = {column.lower(): column for column in columns}
    wanted = text.strip().lower()
    if wanted in spellings:
        return spellings[wanted]
    if wanted == "p_value":
        raise OptionError(f"{flag} p_value needs --significant. For any rule, there is fisher_p.")
    near = difflib.get_close_matches(wanted, spellings, n=1)
    hint = f"Did you mean {spellings[near[0]]}?" if near else "Name one, such as support."
    raise OptionError(f"{flag} {text!r} is not a column of the results. {hint}")


def _key(text: str, columns: Sequence[str]) -> tuple[str, bool]:
    word, _, direction = text.strip().rpartition(" ")
    if direction.lower() in ("asc", "desc") and word:
        return known_column("--sort", word, columns), direction.lower() == "desc"
    column = known_column("--sort", text, columns)
    is_amount = column.removeprefix("antecedent_").removeprefix("consequent_") in _AMOUNTS
    return column, is_amount or (column in MEASURES and column != "fisher_p")
