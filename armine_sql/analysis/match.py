"""A run's rules on other baskets: where each applies, and how well it holds there."""

from armine_sql.analysis.listing import list_rules, rule_order
from armine_sql.analysis.recommend.carts import Note, many_carts, meanings_of
from armine_sql.errors import OptionError
from armine_sql.options.declare import flag
from armine_sql.options.mining import MiningOptions
from armine_sql.options.questions import Matching, RuleListing
from armine_sql.options.reading import SourceOptions
from armine_sql.sources.source import unused_name
from armine_sql.store.stored import Stored
from armine_sql.templates import Sql, sql

_CLEANING = ("filter", "max_basket")


def match(
    stored: Stored,
    baskets: object,
    reading: SourceOptions,
    asked: Matching,
    choice: RuleListing,
    note: Note,
) -> Sql:
    """Call this inside the engine's workspace."""
    engine, layout = stored.engine, stored.layout
    if not stored.options.get("rules", True):
        raise OptionError("This run has only itemsets. Mine again without --no-rules.")
    if baskets is None and reading.query is None:
        raise OptionError("Give the baskets to match, with --baskets TABLE or --query.")
    for key in _CLEANING:
        if key in stored.options and getattr(asked, key) is None:
            note(f"The run had {flag(key)}. To clean these baskets as well, give it here too.")
    cleaning = MiningOptions(filter=asked.filter, max_basket=asked.max_basket)
    carts = many_carts(stored, baskets, reading, asked.segment, note, cleaning)
    meanings, _ = meanings_of(stored, carts, note)
    listed = list_rules(stored, choice)
    holes = {"carts": carts, "meanings": meanings, "listed": listed, "summary": asked.summary}
    holes["order"] = rule_order(choice, list(engine.columns(listed)))
    holes["tids"] = ["tid", *(f"tid{n}" for n in range(2, len(carts.tid) + 1))]
    holes["segment_column"] = layout.by and unused_name(layout.by, ["tid", "holds"])
    for step in ("cart_lines", "held", "chosen", "needed"):
        holes[step] = table = engine.build(step, layout.render(f"analysis/match#{step}", **holes))
    holes["longest"] = engine.number("size", sql("SELECT max(size) FROM {t}", t=table)) or 1
    return layout.render(f"analysis/match#{'summary' if asked.summary else 'matches'}", **holes)
