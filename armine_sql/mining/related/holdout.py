"""Judge the lists: make them again from most of the baskets, and try them on the rest."""

from dataclasses import dataclass

from armine_sql.engines.base import Engine
from armine_sql.errors import SourceError
from armine_sql.mining.job import Job
from armine_sql.mining.prepare.baskets import prepare
from armine_sql.mining.related.groups import Groups, Shop
from armine_sql.mining.related.together import Together
from armine_sql.options.mining import MiningOptions
from armine_sql.sources.source import described
from armine_sql.templates import Sql

_FOLDS = 5


@dataclass(frozen=True)
class Verdict:
    """Three shares, each from 0 to 1."""

    hit_rate: float  # of the trials, those whose basket holds one of the item's offers
    coverage: float  # of the items, those that have a list
    commonest_offer: float  # of the lists, those that hold the item that is offered most


@dataclass(frozen=True)
class Holdout:
    """A trial is an item of a basket that was set aside, and that holds another."""

    baskets: int
    trials: int
    by_customer: bool
    lists: Verdict
    best_sellers: Verdict


def judge(engine: Engine, shop: Shop, groups: Groups, per_item: int) -> Holdout:
    """The second search takes the first one's codes for its items."""
    options = shop.job.options
    job = Job(engine, MiningOptions(minsup=options.minsup, counting=options.counting))

    def render(step: str, **holes: object) -> Sql:
        return job.render(f"related/holdout#{step}", bought=shop.bought, folds=_FOLDS, **holes)

    trials = job.build("trials", render("trials"))
    kept = job.build("kept", render("kept"))
    if not (trials.rows and kept.rows):
        raise SourceError("There are too few baskets to set any aside. Leave out --holdout.")
    rest = Shop(
        job,
        prepare(
            job, described(engine, "", kept, volatile=False).as_source(["basket"], "code"), None
        ),
    )
    codes = rest.baskets.codes.table
    recoded = {
        column: job.build("groups", render("recoded", members=members, codes=codes))
        for column, members in groups.items()
    }
    lists = Together(rest, per_item).find(recoded)

    def verdict(offers: Sql) -> Verdict:
        select = render("verdict", offers=job.build("offered", offers), trials=trials, codes=codes)
        return Verdict(*(float(share or 0) for share in engine.fetch(select)[0]))

    [baskets] = job.numbers(render("tried_baskets", trials=trials)) or [0]
    ours = verdict(render("decoded", lists=lists, codes=codes))
    theirs = verdict(render("best_sellers", codes=codes, most=per_item))
    return Holdout(baskets, trials.rows, bool(options.customer), ours, theirs)
