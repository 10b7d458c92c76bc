"""Which columns of a table hold the basket and the item."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from armine_sql.engines.types import is_list, is_nested
from armine_sql.errors import SourceError
from armine_sql.options.segments import may_be_sql
from armine_sql.sources import evidence
from armine_sql.sources.source import Grid, Request, Sample, excerpt, find_name, listed

LIST_SEPARATORS = ",;|"


@dataclass(frozen=True)
class Roles:
    """The columns that options have claimed, by their exact names."""

    tid: tuple[str, ...] = ()
    item: str | None = None
    kept: tuple[str, ...] = ()  # used by --by, --label or --across
    ignored: tuple[str, ...] = ()

    @property
    def keys(self) -> tuple[str, ...]:
        return self.tid + self.kept

    @property
    def reserved(self) -> list[str]:
        """The columns that never become items."""
        return list(dict.fromkeys(self.keys + self.ignored))

    def free(self, columns: Iterable[str]) -> list[str]:
        reserved = set(self.reserved)
        return [column for column in columns if column not in reserved]


def claimed_roles(grid: Grid, options: Request) -> Roles:
    kept = [one for one in options.keep if find_name(one, grid.columns) or not may_be_sql(one)]
    roles = Roles(
        tid=tuple(dict.fromkeys(map(grid.column, options.tid))),
        item=None if options.item is None else grid.column(options.item),
        kept=tuple(map(grid.column, kept)),
        ignored=tuple(map(grid.column, options.ignore)),
    )
    if roles.item in roles.tid + roles.ignored:
        other = "--tid" if roles.item in roles.tid else "--ignore"
        raise SourceError(f"--item and {other} both name {roles.item}. Give different columns.")
    return roles


def by_name(grid: Grid, roles: Roles) -> Roles:
    """Fill in what names and types settle: columns called tid and item, or a lone list column."""
    open_ = [column for column in grid.columns if column not in roles.tid + roles.ignored]
    lists = [column for column in open_ if is_list(grid.columns[column])]
    item = roles.item or find_name("item", open_)
    # Beside a column called product, a list is more likely its tags than the basket.
    rivals = [column for column in open_ if evidence.names_item(column)] or lists
    item = item or (lists[0] if len(lists) == 1 and lists[0] in rivals else None)
    tid = find_name("tid", (column for column in open_ if column != item))
    return replace(roles, tid=roles.tid or ((tid,) if tid else ()), item=item)


def by_position(grid: Grid, roles: Roles) -> Roles:
    """Fill in the rest where just enough columns remain: the basket's, then the item's."""
    left = [column for column in roles.free(grid.columns) if column != roles.item]
    if len(left) != (not roles.tid) + (not roles.item):
        return roles
    return replace(roles, tid=roles.tid or (left[0],), item=roles.item or left[-1])


def item_columns(grid: Grid, roles: Roles) -> list[str]:
    """The columns of a one-hot or wide table that give items."""
    columns = roles.free(grid.columns)
    if not columns:
        raise SourceError(f"No column of {grid.name} is left to make items of. Ignore fewer.")
    for column in columns:
        if is_nested(grid.columns[column]):
            raise SourceError(f"{column} holds lists or records. Leave it out with --ignore.")
    return columns


def refuse_other_readings(grid: Grid, sample: Sample, roles: Roles, *, by_place: bool) -> None:
    """A file is no order lines if its items are lists, or its two columns are the wrong way."""
    tid, item = roles.tid[0], str(roles.item)
    keys = list(zip(*(sample[column] for column in roles.tid), strict=True))
    lists = [cell for cell in sample[item] if not set(cell).isdisjoint(LIST_SEPARATORS + "{")]
    if len(set(keys)) == len(keys) < len(lists) * 2:
        raise SourceError(
            f"{item} holds texts such as {excerpt(lists[0])}. Give --format baskets "
            f"--item {item} if they are lists of items, or --format long if each is one."
        )
    if not by_place or evidence.names_basket(tid) or evidence.names_item(item):
        return
    if evidence.names_basket(item) or evidence.names_item(tid):
        raise SourceError(
            f"{grid.name} seems to list the item before the basket. Give --tid {item} --item {tid}."
        )
    backwards = evidence.all_numbers(sample[item]) and not evidence.names_id(tid)
    pairs = list(zip(sample[tid], sample[item], strict=True))
    if not evidence.all_numbers(sample[tid]) and (backwards or evidence.values_wander(pairs)):
        raise shape_unclear(grid)


def shape_unclear(grid: Grid) -> SourceError:
    return SourceError(
        f"{grid.name} can be read in several ways. Give --tid and --item if a row is an order "
        "line, --format baskets if it lists a basket's items, --format onehot if a column is an "
        f"item, or --format wide for column=value items. The columns are {listed(grid.columns)}."
    )


def keys_missing(grid: Grid, roles: Roles) -> SourceError:
    missing = " and ".join(["--tid"] * (not roles.tid) + ["--item"] * (not roles.item))
    return SourceError(f"Give {missing} for {grid.name}. Its columns are {listed(grid.columns)}.")
