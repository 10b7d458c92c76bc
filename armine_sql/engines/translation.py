"""Translate our SQL, which is in DuckDB's dialect, for another engine.

sqlglot does most of it. Each engine's spelling.py and functions.sql say what it would get wrong or
pass through. They rely on three habits of the templates: `len` is for lists and `length` for text,
NOT IN meets no NULL, and `row_number() OVER ()` is only a unique id.

The compiled build of sqlglot allows no subclasses. So we replace nodes of the tree by their text.
"""

import re
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any

import sqlglot
from sqlglot import TokenType, exp

from armine_sql.engines.dialect import Dialect
from armine_sql.errors import EngineError
from armine_sql.templates import TEMPLATES, Sql, render

_VERBATIM = "_armine_verbatim_"
SPELLED = "_armine_spelled_"  # starts the name of a call to one of functions.sql

# A rule gives the text of a node, or None to leave the node, perhaps changed, to sqlglot.
Rules = Mapping[type[exp.Expr], Callable[["Writer", Any], str | None]]


class TranslatedDialect(Dialect):
    rules: Rules

    def native(self, ours: Sql) -> Sql:
        return _translate(ours.text, type(self))  # type: ignore[arg-type]

    def verbatim(self, text: str) -> Sql:
        """The text travels inside a bare name, and so can stand for an expression or a query.

        Users' own names are always quoted, and so cannot be taken for one.
        """
        return Sql(_VERBATIM + super().verbatim(text).text.encode().hex())


class Writer:
    def __init__(self, dialect: type[TranslatedDialect]) -> None:
        self._dialect = dialect
        self.generator = sqlglot.Dialect.get_or_raise(dialect.name).generator(pretty=True)

    def statement(self, tree: exp.Expr) -> str:
        # Not by the generator's own `generate`, which would move Spark's nested CTEs to the top.
        text = self.sql(tree).strip()
        for message in self.generator.unsupported_messages:
            raise sqlglot.UnsupportedError(message)
        return text.replace(self.generator.SENTINEL_LINE_BREAK, "\n")

    def sql(self, node: exp.Expr) -> str:
        return self.generator.sql(node.transform(self._respelled, copy=False))

    def spell(self, block: str, *arguments: exp.Expr | None) -> str:
        """Fill a block of the engine's functions.sql."""
        texts: dict[str, str] = {}
        for key, argument in zip("abc", filter(None, arguments), strict=False):
            if isinstance(argument, exp.Lambda):
                texts |= zip("xy", map(self.sql, argument.expressions), strict=False)
                texts["body"] = self.sql(argument.this)
            else:
                is_compound = isinstance(argument, exp.Binary | exp.Not | exp.Neg)
                texts[key] = f"({self.sql(argument)})" if is_compound else self.sql(argument)
        holes = {key: Sql(text) for key, text in texts.items()}
        return render(f"engines/{self._dialect.name}/functions#{block}", **holes).text

    def _respelled(self, node: exp.Expr) -> exp.Expr:
        if isinstance(node, exp.DataType) and node.this.name in _blocks(self._dialect.name):
            return exp.DataType.build(self.spell(node.this.name))
        if isinstance(node, exp.Div):
            node.set("safe", False)  # or an older sqlglot would wrap each divisor in NULLIF
        text = self._text(node)
        if text is None:
            return node
        written = exp.Var(this=text)
        written.comments = node.comments
        return written

    def _text(self, node: exp.Expr) -> str | None:
        if (rule := self._dialect.rules.get(type(node))) and (text := rule(self, node)):
            return text
        if type(node).__name__ in _blocks(self._dialect.name):
            return self.spell(type(node).__name__, node.this, node.expression)
        if isinstance(node, exp.Anonymous) and node.name.startswith(SPELLED):
            return self.spell(node.name.removeprefix(SPELLED), *node.expressions)
        if isinstance(node, exp.Cast) and node.this.key == "dpipe" and node.this.this.name == "0x":
            return self.spell("FromHex", node.this.expression)
        if isinstance(node, exp.Identifier) and not node.quoted and node.name.startswith(_VERBATIM):
            theirs = bytes.fromhex(node.name.removeprefix(_VERBATIM)).decode()
            # Plain line breaks would be indented, also inside strings.
            return theirs.replace("\n", self.generator.SENTINEL_LINE_BREAK)
        return None


@cache
def _blocks(dialect: str) -> list[str]:
    file = TEMPLATES / f"engines/{dialect}/functions.sql"
    return re.findall(r"{% block (\w+)", file.read_text(encoding="utf-8"))


@lru_cache(maxsize=256)  # the views are long, and the same from run to run
def _translate(ours: str, dialect: type[TranslatedDialect]) -> Sql:
    try:
        return Sql(Writer(dialect).statement(_parse(ours, _blocks(dialect.name))))
    except sqlglot.errors.SqlglotError as error:
        cause = str(error).split("\n")[0].rstrip(".")
        raise EngineError(f"This cannot be put in {dialect.name} SQL: {cause}.", ours) from None


def _parse(ours: str, functions: list[str]) -> exp.Expr:
    """List indexes are read as they stand, and the functions that we spell as plain calls."""
    duckdb: Any = sqlglot.Dialect.get_or_raise("duckdb")
    duckdb.INDEX_OFFSET = 0
    tokens = duckdb.tokenize(ours)
    for token, after in pairwise(tokens):
        word = ours[token.start : token.end + 1].lower()  # with its quotes, if it has any
        if after.token_type == TokenType.L_PAREN and word in functions:
            token.token_type, token.text = TokenType.VAR, SPELLED + word
    tree: exp.Expr = duckdb.parser().parse(tokens, ours)[0]
    return tree
