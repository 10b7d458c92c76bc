"""A run's rules on other baskets: where each applies, and how well it holds there."""

from armine_sql.analysis.listing import list_rules, require_rules, rule_order
from armine_sql.analysis.recommend.carts import Note, many_carts, meanings_of, read_lineage
from armine_sql.errors import OptionError, SourceError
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
    require_rules(stored)
    if baskets is None and reading.query is None:
        raise OptionError("Give the baskets to match, with --baskets TABLE or --query.")
    for key in _CLEANING:
        if key in stored.options and getattr(asked, key) is None:
            note(f"The run had {flag(key)}. To clean these baskets as well, give it here too.")
    cleaning = MiningOptions(filter=asked.filter, max_basket=asked.max_basket)
    carts = many_carts(stored, baskets, reading, asked.segment, note, cleaning)
    meanings = meanings_of(stored, carts, _lineage(stored, asked))
    listed = list_rules(stored, choice)
    holes = {"carts": carts, "meanings": meanings, "listed": listed, "summary": asked.summary}
    holes["order"] = rule_order(choice, list(engine.columns(listed)))
    holes["tids"] = ["tid", *(f"tid{n}" for n in range(2, len(carts.tid) + 1))]
    holes["segment_column"] = layout.by and unused_name(layout.by, ["tid", "holds"])
    for template in ("containment#cart_lines", "containment#held", "match#chosen", "match#needed"):
        step = template.partition("#")[2]
        holes[step] = table = engine.build(step, layout.render(f"analysis/{template}", **holes))
        if step == "held" and not table.rows:
            note("No item of these baskets is frequent in the run. Check --item.")
    holes["longest"] = engine.number("size", sql("SELECT max(size) FROM {t}", t=table)) or 1
    return layout.render(f"analysis/match#{'summary' if asked.summary else 'matches'}", **holes)


def _lineage(stored: Stored, asked: Matching) -> Sql | None:
    """Without the ancestors of rare items, the counts of groups would be too low."""
    key = "items" if stored.layout.levelled else "taxonomy"
    try:
        return read_lineage(stored, **({} if asked.hierarchy is None else {key: asked.hierarchy}))
    except SourceError as error:
        advice = "Say where it is with --hierarchy."
        raise SourceError(f"The run's {flag(key)} cannot be read. {advice} {error}") from None
