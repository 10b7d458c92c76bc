"""--value: what the baskets that hold each itemset are worth."""

from dataclasses import dataclass

from armine_sql.engines.base import Table
from armine_sql.mining.apriori import Itemsets
from armine_sql.mining.job import Job
from armine_sql.mining.levels import as_itemsets
from armine_sql.mining.prepare.baskets import Baskets
from armine_sql.templates import Sql, sql, subquery, union


@dataclass(frozen=True)
class Values:
    """Relations of (id, item_value, basket_value). A closed itemset has its generator's id."""

    itemsets: Sql
    closed: Sql | None


def find_values(job: Job, baskets: Baskets, itemsets: Itemsets, closed: Table | None) -> Values:
    def build(step: str, **holes: object) -> Table:
        holes |= {"codes": baskets.codes.table, "items": itemsets.items.table}
        return job.build(f"value_{step}", job.render(f"extensions/values#{step}", **holes))

    job.start("Values")
    lines = {"valued": build("lines", lines=baskets.lines)}
    lines["sold_as"] = build("sold_as", lineage=baskets.lineage)
    same_line = job.engine.dialect.same_pair(
        (sql("line.basket"), sql("line.code")), (sql("cover.basket"), sql("own_codes.code"))
    )
    base = cover = build("base", **lines)
    sums, closed_sums = [], []
    for level in itemsets.found:
        if level.k > 1:
            outdated, cover = cover, build("cover", level=level.table, cover=cover, base=base)
            job.drop([outdated] * (outdated != base))
        rows = as_itemsets([level])
        sums.append(build("sums", cover=cover, itemsets=rows, same_line=same_line, **lines))
        if closed:
            rows = job.render("extensions/condensed#by_generator", closed=closed, level=level.table)
            closed_sums.append(
                build("sums", cover=cover, itemsets=rows, same_line=same_line, **lines)
            )
    return Values(_together(sums), _together(closed_sums) if closed else None)


def _together(tables: list[Table]) -> Sql:
    return subquery(union(sql("SELECT * FROM {t} AS sums", t=table) for table in tables))
