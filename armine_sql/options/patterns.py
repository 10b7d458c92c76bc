"""Templates: patterns that the items of a rule must match."""

from dataclasses import dataclass, fields

from armine_sql.options.declare import option

LESS = "Mining less"


@dataclass(frozen=True)
class Patterns:
    """Patterns that rules must match, in which * stands for any text."""

    antecedent: tuple[str, ...] = option(
        (), "Every item on the left matches one of these.", metavar="ITEM", group=LESS
    )
    consequent: tuple[str, ...] = option(
        (), "Every item on the right matches one of these.", metavar="ITEM", group=LESS
    )
    contains: tuple[str, ...] = option(
        (), "Each of these matches an item of the rule.", metavar="ITEM", group=LESS
    )
    exclude: tuple[str, ...] = option(
        (), "Leave these items out. In all four, * is any text.", metavar="ITEM", group=LESS
    )

    def __post_init__(self) -> None:
        for field in fields(Patterns):
            given = getattr(self, field.name)
            several = isinstance(given, list | tuple | set | frozenset)
            patterns = given if several else [] if given is None else [given]
            object.__setattr__(self, field.name, tuple(sorted(map(str, patterns))))

    @property
    def shape_rules(self) -> bool:
        return bool(self.antecedent or self.consequent or self.contains)
