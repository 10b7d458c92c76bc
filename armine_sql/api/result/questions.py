"""Ask a run for the next items of a cart, or for the story of one rule."""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import fields
from typing import Any

from armine_sql.analysis.explain.examples import SourceSql
from armine_sql.analysis.explain.explanation import Explanation
from armine_sql.analysis.explain.rule import explain
from armine_sql.analysis.listing import Choice
from armine_sql.analysis.recommend.carts import many_carts, one_cart
from armine_sql.analysis.recommend.offers import Offers, recommend
from armine_sql.api.result.views import Views
from armine_sql.engines.base import OWN_PREFIX
from armine_sql.errors import OptionError, blaming
from armine_sql.export.rows import Rows
from armine_sql.export.staging import in_memory
from armine_sql.options.patterns import Patterns
from armine_sql.options.reading import SourceOptions
from armine_sql.templates import sql


class Questions(Views):
    def explain(
        self,
        rule_id: int | str,
        *,
        examples: int = 3,
        query: str | None = None,
        filter: str | None = None,
        trust_sql: bool = False,
    ) -> Explanation:
        """One rule, by its id or key: plain words, measures, simpler rules and example baskets.

        Examples come from the run's source. Give its `query` again, and its `filter` if that held a
        credential. A stored filter that does more than test a row runs only with `trust_sql`.
        """
        given = {key: str(text) for key, text in (("query", query), ("filter", filter)) if text}
        return explain(self.stored, rule_id, examples, SourceSql(given, trust_sql))

    def recommend(
        self,
        cart: object = None,
        *,
        carts: object = None,
        segment: object = None,
        limit: int = 5,
        sort: str | Sequence[str] | None = None,
        where: str | None = None,
        significant: bool = False,
        consequent: Any = (),
        categories: bool = False,
        on_note: Callable[[str], None] = warnings.warn,
        **reading: Any,
    ) -> Rows:
        """The `limit` next items for one `cart` of items or labels, or for each of many `carts`.

        `carts` is anything that `mine` reads, with the same keywords (`tid`, `item`, `query`, ...).
        Items are ranked by the confidence of their best rule, unless `sort` names other columns;
        `where`, `significant` and `consequent` choose among the rules as in `list_rules`. After a
        run with segments, give `segment`, or carts that have its column. `categories` also offers
        the ancestors of a taxonomy. `on_note` hears of items that no rule can use.
        """
        stored, options = self.stored, _reading(cart, carts, reading)
        choice = Choice(Patterns(consequent=consequent), where, sort)
        offers = Offers(choice, significant, categories, limit)
        with stored.engine.workspace(), blaming(where=where, query=options.query):
            if cart is None:
                asked = many_carts(stored, carts, options, segment, on_note)
            else:
                asked = one_cart(stored, cart, segment, on_note)
            select = recommend(stored, asked, offers, on_note)
            if f"{OWN_PREFIX}work_" not in select.text:
                return Rows.of(stored, select, where)
            memory, table = in_memory(stored.engine, select)
        return Rows(memory, sql("SELECT * FROM {table}", table=table))


def _reading(cart: object, carts: object, keywords: dict[str, Any]) -> SourceOptions:
    for key in keywords.keys() - {field.name for field in fields(SourceOptions)}:
        raise OptionError(f"There is no option {key}. See help(result.recommend).")
    many = carts is not None or "query" in keywords
    if (cart is not None) == many:
        raise OptionError("Give either one cart, with --cart ITEM, or many, with --carts TABLE.")
    if keywords and not many:
        raise OptionError(f"--{next(iter(keywords))} is for reading --carts. Leave it out.")
    return SourceOptions(**keywords)
