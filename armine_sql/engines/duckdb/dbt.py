"""A script for DuckDB as a dbt macro, to be called in a model's pre-hook."""

import re

from armine_sql.engines.duckdb.script import DuckDBScript
from armine_sql.errors import OptionError
from armine_sql.templates import Sql

_NAME = re.compile(r"[A-Za-z_]\w*", re.ASCII)
# These hold a model's place until the rest is escaped. No name or literal can contain a NUL.
_MODEL = re.compile("\0(\\w+)\0")


class DbtMacro(DuckDBScript):
    """It has no BEGIN or COMMIT, since dbt runs a hook in its model's transaction."""

    def __init__(self, macro: str) -> None:
        super().__init__()
        self._macro = _checked("--dbt", macro)

    def find_table(self, table: str) -> Sql:
        return Sql(f"\0{_checked('The table', table)}\0")

    def script(self, header: Sql, **holes: object) -> Sql:
        text = _escaped(super().script(header, is_hook=True).text)
        text = _MODEL.sub(r"{{ ref('\1') }}", text)
        return Sql(f"{{% macro {self._macro}() %}}\n{text}\n{{% endmacro %}}")


def _checked(what: str, word: str) -> str:
    if not _NAME.fullmatch(word):
        raise OptionError(
            f"{what} {word!r} is no name for a dbt macro or model. Use letters, digits and _."
        )
    return word


def _escaped(text: str) -> str:
    """Users' text stays text: Jinja prints each brace that would open a tag, and each CR."""
    return re.sub(r"\{(?=[{%#\0\r])|\r", lambda found: f"{{{{ {found[0]!r} }}}}", text)
