"""apriori-gen: the candidates Ck, made from L(k-1) by the join step and the prune step."""

from dataclasses import dataclass, field, replace

from armine_sql.engines.base import Table
from armine_sql.mining.job import Job, row_count, total
from armine_sql.mining.levels import Level
from armine_sql.mining.pieces import Piece, memories_for, split
from armine_sql.templates import Hole, Sql, each, sql

# No more than about this many candidates are ever stored at once.
JOINS_A_PIECE = 4_000_000
_PROBED = 300
# With more candidates to an itemset, a join for each subset repays its hash table.
FEW_JOINS = 2


@dataclass
class Candidates:
    job: Job
    below: Level
    ancestors: Table | None
    _listed: list[Table] = field(default_factory=list)

    @property
    def k(self) -> int:
        return self.below.k + 1

    @property
    def number(self) -> Hole | None:
        """How many were listed, if any were."""
        return total((row_count(table), 1) for table in self._listed) if self._listed else None

    def select(self, piece: Piece | None = None, counts: Sql | None = None) -> Sql:
        """Join and prune. `counts` keeps to the joins that a pass has counted beforehand."""
        same = self._same_itemset
        select = self.job.render(
            "join" if self.k == 2 else "prune",  # a pair has no subsets but p and q
            k=self.k,
            level=self.below.table,
            ancestors=self.ancestors,
            piece=piece,
            counts=counts,
            seen_p=same(sql("p"), sql("seen.owner"), sql("seen.code1")),
            seen_q=same(sql("q"), sql("seen.owner"), sql("seen.code2")),
            subsets=self._subsets(),
            in_one_join=self._in_one_join,
        )
        if self.job.options.condensed:
            return self.job.render("extensions/condensed#candidates", candidates=select)
        return select

    def exist(self) -> Sql:
        """A condition: is there a candidate? In a large level, the commonest itemsets may tell."""
        if self.below.joins == 0:
            return sql("FALSE")
        if (self.below.table.rows or 0) > _PROBED * _PROBED:
            commonest = self.job.render("level#commonest", level=self.below.table, most=_PROBED)
            some = replace(self.below, table=self.job.build("commonest", commonest))
            if self.job.numbers(sql("SELECT {any}", any=replace(self, below=some).exist())) == [1]:
                return sql("TRUE")
        return sql("EXISTS (\n{select}\n)", select=self.select())

    def pieces(self) -> list[Piece]:
        joins = self.below.joins if isinstance(self.below.joins, int) else 0
        grouped = joins * self._look_ups * self._in_one_join
        return split(max(joins / JOINS_A_PIECE, memories_for(self.job.engine, grouped)))

    def listed(self, piece: Piece) -> Table:
        """Store a piece of Ck, in place of the piece before it."""
        self.free()
        self._listed.append(self.job.build(f"C{self.k}", self.select(piece)))
        return self._listed[-1]

    def with_supports(self, listed: Table, counts: Sql | None) -> Sql:
        return self.job.render("infer", candidates=listed, counts=counts)

    def free(self) -> None:
        # A script does not know their number yet, and counts them when it publishes.
        self.job.drop([table for table in self._listed[-1:] if table.rows is not None])

    @property
    def _look_ups(self) -> int:
        """The most subsets that the prune step looks for. Only a generator lists all of its own."""
        return self.k - 2 if self.job.options.condensed or self.below.generators != 0 else 1

    @property
    def _in_one_join(self) -> bool:
        joins, itemsets = self.below.joins, self.below.table.rows or 0
        return self._look_ups > 1 and isinstance(joins, int) and joins <= itemsets * FEW_JOINS

    def _subsets(self) -> list[dict[str, Sql]]:
        """The prune step's joins. Where a prefix lists just one subset, each looks for that."""
        later = each("coalesce(prefix_subsets[{n}], prefix_subsets[1])", range(2, self.k - 1))
        listed = [sql("prefix_subsets[1]"), *later][: self._look_ups]
        joins = []
        for n, wanted in enumerate([sql("subset_id")] if self._in_one_join else listed, 1):
            name = sql("subset{n}", n=n)
            is_found = self._same_itemset(name, wanted, sql("candidate.code"))
            joins.append({"name": name, "is_found": is_found})
        return joins

    def _same_itemset(self, itemset: Sql, prefix_id: Sql, code: Sql) -> Sql:
        own_code = sql("{itemset}.code", itemset=itemset)
        if self.k == 2:  # in L1, the code alone tells an itemset
            return sql("{own} = {code}", own=own_code, code=code)
        own_prefix = sql("{itemset}.prefix_id", itemset=itemset)
        return self.job.engine.dialect.same_pair((own_prefix, own_code), (prefix_id, code))
