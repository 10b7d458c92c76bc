"""Each item's list of what is bought with it: from pass 2, and for a rare item from its group."""

from collections.abc import Iterator

from armine_sql.engines.base import Table
from armine_sql.mining.candidates import Candidates
from armine_sql.mining.counting.planner import Planner
from armine_sql.mining.extensions.profiles import find_profiles
from armine_sql.mining.levels import first_level
from armine_sql.mining.pieces import split
from armine_sql.mining.prepare.baskets import thresholds
from armine_sql.mining.prepare.items import Items, frequent_items
from armine_sql.mining.related.groups import Groups, Shop
from armine_sql.templates import Sql, sql

OWN_BASIS = "item"
# A group's list is this many times as long as an item's, which cannot use all of it.
_SPARE = 10
_GROUP_PAIRS_A_PIECE = 64_000_000


class Together:
    """Finds rows of (code, other, other_id, baskets, expected, score, depth).

    The depth is 0 for an item's own offers, and 1, 2, ... for those of its groups.
    """

    def __init__(self, shop: Shop, per_item: int) -> None:
        self.shop, self.job = shop, shop.job
        job, baskets = shop.job, shop.baskets
        self.items: Items = frequent_items(
            job, baskets, thresholds(job, baskets, job.options.support)
        )
        self.holes: dict[str, object] = {"baskets": baskets, "items": self.items, "most": per_item}
        self.holes["profiles"] = job.build("profiles", find_profiles(job, baskets, self.items))
        self.holes["classes"] = classes = self._build("classes")
        found = job.engine.peek(sql("SELECT size_class FROM {t} ORDER BY 1", t=classes))
        self.holes["numbers"] = [int(number) for (number,) in found or ()]
        self.holes["weights"] = self._build("weights")

    def find(self, groups: Groups) -> Table:
        lists = self._build("shortened", offers=self.job.build("offers", self._own_offers()))
        for depth, members in enumerate(groups.values(), 1):
            needy = self._build("needy", members=members, lists=lists)
            if needy.rows:
                offers = self._group_offers(members, needy)
                holes = {"members": members, "offers": offers, "lists": lists, "depth": depth}
                lists = self._build("shortened", offers=self._render("with_borrowed", **holes))
        return lists

    def _own_offers(self) -> Iterator[Sql]:
        """Of each piece of the pairs only the best are kept, so their number needs no budget."""
        for counted in self._counted_pieces():
            pairs = self._build("pairs", counted=counted)
            scored = self._build("scored_pairs", counted=pairs)
            yield self._render("own_offers", scored=scored)
            self.job.drop([pairs, scored])

    def _counted_pieces(self) -> Iterator[Sql | None]:
        singles = first_level(self.job, self.items)
        if singles.joins == 0:
            yield None
            return
        candidates = Candidates(self.job, singles, None)
        with Planner(self.job, self.shop.baskets, 1) as planner:
            counter = planner.counter_for([singles])
            pieces = counter.pieces(candidates)
            yield from filter(None, (counter.count(candidates, piece) for piece in pieces))

    def _group_offers(self, members: Table, needy: Table) -> Table:
        held = self._build("held", bought=self.shop.bought, members=members, needy=needy)
        [pairs] = self.job.numbers(sql("SELECT sum(size) FROM {held}", held=held)) or [0]
        holes = {"bought": self.shop.bought, "held": held, "spare": _SPARE}
        pieces = split(pairs / _GROUP_PAIRS_A_PIECE)
        selects = (self._render("group_offers", piece=piece, **holes) for piece in pieces)
        offers = self.job.build("group_offers", selects)
        self.job.drop([held])
        return offers

    def _build(self, step: str, **holes: object) -> Table:
        return self.job.build(step, self._render(step, **holes))

    def _render(self, step: str, **holes: object) -> Sql:
        least = self.job.options.support
        return self.job.render(f"related/together#{step}", least=least, **self.holes, **holes)
