"""The groups that items belong to, and the baskets as numbered lines."""

from dataclasses import dataclass
from functools import cached_property

from armine_sql.engines.base import Table
from armine_sql.mining.job import Job
from armine_sql.mining.prepare.baskets import Baskets
from armine_sql.sources.items import Levels
from armine_sql.sources.source import find_name
from armine_sql.templates import as_text, sql

# Tables of (code, group_id), from fine to coarse, by the name of their column.
Groups = dict[str, Table]


@dataclass
class Shop:
    job: Job
    baskets: Baskets

    @cached_property
    def bought(self) -> Table:
        """Each item of each basket once: (basket, size, tag, code). A tag stands for a customer."""
        holes = {"baskets": self.baskets, "has_customers": bool(self.job.options.customer)}
        return self.job.build("bought", self.job.render("related/groups#bought", **holes))


def find_groups(shop: Shop, within: str | None, levels: Levels | None) -> Groups:
    """If `within` is one of the levels, its groups are the level's, which their parents part."""
    job, baskets = shop.job, shop.baskets
    names, groups = levels.names if levels else (), {}
    if within and not find_name(within, names):
        groups[within] = job.build("groups", job.render("related/groups#within", baskets=baskets))
    item = as_text(job.engine.dialect.text_of(sql("coded.item"), baskets.lines.item_type))
    for depth, level in enumerate(names, 1):
        holes = {"baskets": baskets, "levels": levels, "depth": depth, "item": item}
        groups[level] = job.build("groups", job.render("related/groups#level", **holes))
    return groups
