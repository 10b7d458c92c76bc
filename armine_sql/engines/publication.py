"""What a run asks of a schema before it mines, and what it leaves there."""

from collections.abc import Mapping
from dataclasses import dataclass

from armine_sql.engines.dialect import OWN_PREFIX as OWN_PREFIX
from armine_sql.templates import Sql, render

REGISTER = f"{OWN_PREFIX}objects"  # lists the name and kind of all that a run published
RUN = f"{OWN_PREFIX}run"  # holds its format_version


@dataclass(frozen=True)
class Claim:
    """The names that a run will publish. Live runs and scripts judge them by the same SQL."""

    schema: str
    names: frozenset[str]
    format_version: int

    @property
    def newer(self) -> str:
        return (
            f"The results in {self.schema} are from a newer armine-sql. "
            "Upgrade armine-sql, or choose another schema with --into."
        )

    def render(self, question: str, /, **holes: object) -> Sql:
        return render(f"engines/ownership#{question}", claim=self, prefix=OWN_PREFIX, **holes)


@dataclass(frozen=True)
class Publication:
    """Everything that one run leaves in a schema, as SELECTs in the order to create them."""

    schema: str
    tables: Mapping[str, Sql]
    views: Mapping[str, Sql]
    previous: Mapping[str, str]  # the kind of each object of the run before

    @property
    def objects(self) -> list[tuple[Sql, str, Sql]]:
        """The keyword, name and SELECT of each."""
        kinds = {"TABLE": self.tables, "VIEW": self.views}
        return [(Sql(kind), *one) for kind, selects in kinds.items() for one in selects.items()]

    def outdated(self, kind: str) -> list[str]:
        """The tables or the views of the run before that this one lacks."""
        lacking = self.previous.keys() - self.tables.keys() - self.views.keys()
        return sorted(key for key in lacking if self.previous[key] == kind)
