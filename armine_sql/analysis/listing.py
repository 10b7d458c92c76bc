"""The SELECTs that list a run's rules and itemsets: filtered, sorted and cut short."""

import re

from armine_sql.analysis.ordering import ASC, DESC, known_column, order_by, sort_keys, texts
from armine_sql.errors import OptionError, ResultError
from armine_sql.mining.patterns import check_patterns, matches, respelled
from armine_sql.options.questions import ItemsetListing, Listing, RuleListing
from armine_sql.sources.source import find_name, listed
from armine_sql.store.measures.catalogue import MEASURED_COLUMNS
from armine_sql.store.stored import Stored
from armine_sql.store.views import CONDENSED, CUT_SHORT, NARROWED
from armine_sql.templates import Sql, sql

ITEMSET_KINDS = ("frequent", "closed", "maximal", "generator")
_TEST_FIGURES = ("adjusted_lift", "p_value")
_VERDICT = ("significant", "p_value")  # which `rule_measures` lacks in format 1
_RULE_TIES = {"leverage": DESC, "confidence": DESC, "rule_id": ASC}
_ITEMSET_TIES = {"support": DESC, "itemset_id": ASC}


def list_rules(stored: Stored, choice: RuleListing) -> Sql:
    """The columns of `rules`, then any further measure that was named."""
    plain = _columns(stored, "rules")
    figures = _TEST_FIGURES if choice.significant else ()
    measured = (*MEASURED_COLUMNS, *(_VERDICT if stored.layout.format_version > 1 else ()))
    known = [*plain, *measured, *figures]
    keys = sort_keys(choice.sort, known)
    named = [*keys, *_words(choice.where)]
    named += [known_column("--measure", measure, known) for measure in texts(choice.measure)]
    further = [c for c in dict.fromkeys(named) if c in measured and c not in figures]
    return _listing(
        stored,
        "rules",
        choice,
        order=rule_order(choice, known),
        level=choice.level and _level(stored, choice.level),
        plain=plain,
        added=[*figures, *further],
        measured=bool(further),
        significant=choice.significant,
        one_per_itemset=choice.one_per_itemset,
    )


def rule_order(choice: RuleListing, columns: list[str]) -> Sql:
    """The order of a listing that has these columns."""
    return order_by(sort_keys(choice.sort, columns), _RULE_TIES)


def list_itemsets(stored: Stored, choice: ItemsetListing, kind: str = "frequent") -> Sql:
    """The columns of `itemsets`."""
    if kind not in ITEMSET_KINDS:
        raise OptionError(f"There are no {kind} itemsets. Choose {', '.join(ITEMSET_KINDS)}.")
    check_counted(stored, kind)
    layout, view = stored.layout, "itemsets" if kind == "frequent" else f"{kind}_itemsets"
    lacks_text = layout.labelled and layout.format_version == 1
    columns = _columns(stored, view) + ["items_text"] * lacks_text
    holes: dict[str, object] = {"kind": view, "columns": columns, "lacks_text": lacks_text}
    if layout.condensed and kind != "generator":
        holes["itemsets"] = layout.stored("closed")
    order = order_by(sort_keys(choice.sort, columns), _ITEMSET_TIES)
    return _listing(stored, "itemsets", choice, order=order, **holes)


def require_rules(stored: Stored) -> None:
    if not stored.options.get("rules", True):
        raise OptionError("This run has only itemsets. Mine again without --no-rules.")


def check_counted(stored: Stored, kind: str) -> None:
    """Refuse a kind of itemset that the run did not count in full."""
    if objection := uncounted(stored, kind):
        raise ResultError(objection)


def uncounted(stored: Stored, kind: str) -> str | None:
    layout = stored.layout
    if kind == "frequent":
        return CONDENSED if layout.condensed else None
    if layout.narrowed:
        return NARROWED
    is_cut = sql("SELECT truncated FROM {run}", run=stored.table("run"))
    return CUT_SHORT if layout.condensed and stored.engine.fetch(is_cut)[0][0] else None


def _listing(stored: Stored, block: str, choice: Listing, **holes: object) -> Sql:
    patterns = respelled(stored.engine, choice.patterns, stored.table("items"))
    check_patterns(stored.engine, patterns, stored.table("items"), "item of the results")
    return stored.layout.render(
        f"analysis/listing#{block}",
        view=stored.view,
        matches=matches,
        patterns=patterns,
        where=choice.where and stored.engine.verbatim(choice.where),
        limit=choice.limit,
        **holes,
    )


def _level(stored: Stored, wanted: str) -> str:
    """A level as the run spells it. The items' own level goes by the name of --item too."""
    if not stored.layout.levelled:
        raise OptionError("This run has no levels. Leave out --level, or mine with --levels.")
    item, levels = stored.details["item"], stored.details["levels"]
    found = find_name(wanted, levels) or (find_name(wanted, [item]) and levels[0])
    if not found:
        raise OptionError(f"There is no level {wanted!r}. Choose from {listed(levels)}.")
    return found


def _columns(stored: Stored, view: str) -> list[str]:
    return list(stored.engine.columns(sql("SELECT * FROM {view}", view=stored.view(view))))


def _words(condition: str | None) -> list[str]:
    """The words of a condition, outside its strings."""
    return re.findall(r"\w+", re.sub(r"'[^']*'", " ", condition or "").lower())
