"""--condensed: the closed and maximal itemsets, as the closures of the generators."""

from armine_sql.engines.base import Table
from armine_sql.mining.apriori import Itemsets
from armine_sql.mining.counting import bitmaps
from armine_sql.mining.counting.lists import Lists
from armine_sql.mining.job import Job
from armine_sql.mining.levels import last_id
from armine_sql.mining.occurrences import with_generators
from armine_sql.mining.prepare.baskets import Baskets
from armine_sql.templates import Sql, sql


def find_closed(job: Job, baskets: Baskets, itemsets: Itemsets) -> Table:
    """Each closed itemset, with the id of one generator and whether it `is_maximal`."""
    job.start("Closures")
    before, singles = len(job.tables), itemsets.levels[0]
    levels = with_generators(itemsets)
    is_cut = itemsets.items.narrowed or job.numbers(
        sql("SELECT {cut}", cut=itemsets.truncated)
    ) == [1]
    if is_cut:  # the views will say so, and only need the table to be there
        levels = [singles]
    descent = bitmaps.pack(Lists.of(job, baskets, singles), singles)

    def render(step: str, **holes: object) -> Sql:
        template = f"extensions/condensed#{step}"
        known = {"items": itemsets.items.table, "pairs": itemsets.levels[:2][-1].table}
        return job.render(template, **known, **descent.holes, **holes)

    covers = [descent.render("first_cover", level=singles.table)]
    for level in levels[1:]:
        every = render("all_to_cover", level=level.table)
        select = descent.render("cover", cover=covers[-1], level=level.table, candidates=every)
        covers.append(job.build(f"cover{level.k}", select))
    cover = render("covers", covers=covers)
    generators = job.build("generators", render("generators", levels=levels))

    def counts(step: str, **holes: object) -> Sql:
        candidates = job.build(step, render(step, cover=cover, generators=generators, **holes))
        return descent.render("count", cover=cover, candidates=candidates)

    trials = job.build("trials", render("trials", cover=cover, generators=generators))
    select = render("closures", generators=generators, counts=counts("suspects", trials=trials))
    closures = job.build("closures", select)
    extended = counts("extensions", closures=closures)
    holes = {"itemsets": itemsets.rows, "last_id": last_id(itemsets.levels)}
    work = job.tables[before:]
    closed = job.build("closed", render("closed", closures=closures, counts=extended, **holes))
    job.drop(work)
    return closed
