"""Translate our SQL, which is in DuckDB's dialect, for another engine.

sqlglot does most of it. Each engine's spelling.py and functions.sql say what it would get wrong or
pass through. They rely on three habits of the templates: `len` is for lists and `length` for text,
NOT IN meets no NULL, and `row_number() OVER ()` is only a unique id.

The compiled build of sqlglot allows no subclasses. So we replace nodes of the tree by their text.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any

import sqlglot
from sqlglot import TokenType, exp

from armine_sql.engines.dialect import Dialect, closed
from armine_sql.errors import EngineError
from armine_sql.templates import TEMPLATES, Sql, render

_VERBATIM = "_armine_verbatim_"
_SPELLED = "_armine_spelled_"


@dataclass(frozen=True, eq=False)
class Spelling:
    """In an operator's pattern, {0} and {1} are the operands.

    A rule gives the text of a node, or None to leave the node, perhaps changed, to sqlglot.
    """

    dialect: str
    types: Mapping[str, str]
    operators: Mapping[type[exp.Expr], str]
    rules: Mapping[type[exp.Expr], Callable[["Writer", Any], str | None]]

    @cached_property
    def functions(self) -> list[str]:
        file = TEMPLATES / f"engines/{self.dialect}/functions.sql"
        return re.findall(r"{% block (\w+)", file.read_text(encoding="utf-8"))


class TranslatedDialect(Dialect):
    spelling: Spelling

    def native(self, ours: Sql) -> Sql:
        return _translate(ours.text, self.spelling)

    def verbatim(self, text: str) -> Sql:
        """The text travels inside a bare name, and so can stand for an expression or a query.

        Users' own names are always quoted, and so cannot be taken for one.
        """
        return Sql(_VERBATIM + closed(text).encode().hex())


class Writer:
    def __init__(self, spelling: Spelling) -> None:
        self._spelling = spelling
        self.generator = sqlglot.Dialect.get_or_raise(spelling.dialect).generator(pretty=True)

    def statement(self, tree: exp.Expr) -> str:
        # Not by the generator's own `generate`, which would move Spark's nested CTEs to the top.
        text = self.sql(tree).strip()
        for message in self.generator.unsupported_messages:
            raise sqlglot.UnsupportedError(message)
        return text.replace(self.generator.SENTINEL_LINE_BREAK, "\n")

    def sql(self, node: exp.Expr) -> str:
        return self.generator.sql(node.transform(self._respelled, copy=False))

    def operand(self, node: exp.Expr) -> str:
        is_compound = isinstance(node, exp.Binary | exp.Not | exp.Neg)
        return f"({self.sql(node)})" if is_compound else self.sql(node)

    def spell(self, pattern: str, *arguments: exp.Expr) -> str:
        return pattern.format(*map(self.operand, arguments))

    def _call(self, function: str, arguments: list[exp.Expr]) -> str:
        if function == "range" and len(arguments) < 3:
            start = [exp.Literal.number(0)] * (len(arguments) == 1)
            arguments = [*start, *arguments, exp.Literal.number(1)]
        texts: dict[str, str] = {}
        for key, argument in zip("abc", arguments, strict=False):
            if isinstance(argument, exp.Lambda):
                texts |= zip("xy", map(self.sql, argument.expressions), strict=False)
                texts["body"] = self.sql(argument.this)
            else:
                texts[key] = self.operand(argument)
        holes = {key: Sql(text) for key, text in texts.items()}
        return render(f"engines/{self._spelling.dialect}/functions#{function}", **holes).text

    def _respelled(self, node: exp.Expr) -> exp.Expr:
        if isinstance(node, exp.DataType) and node.this.name in self._spelling.types:
            return exp.DataType.build(self._spelling.types[node.this.name])
        if isinstance(node, exp.Div):
            node.set("safe", False)  # or an older sqlglot would wrap each divisor in NULLIF
        text = self._text(node)
        if text is None:
            return node
        written = exp.Var(this=text)
        written.comments = node.comments
        return written

    def _text(self, node: exp.Expr) -> str | None:
        spelling = self._spelling
        if (rule := spelling.rules.get(type(node))) and (text := rule(self, node)):
            return text
        if pattern := spelling.operators.get(type(node)):
            return self.spell(pattern, *filter(None, (node.this, node.expression)))
        if function := spelled_function(node):
            return self._call(function, node.expressions)
        if isinstance(node, exp.Identifier) and not node.quoted and node.name.startswith(_VERBATIM):
            theirs = bytes.fromhex(node.name.removeprefix(_VERBATIM)).decode()
            # Plain line breaks would be indented, also inside strings.
            return theirs.replace("\n", self.generator.SENTINEL_LINE_BREAK)
        return None


def spelled_function(node: exp.Expr) -> str | None:
    """The function's name, if this calls one of functions.sql."""
    is_spelled = isinstance(node, exp.Anonymous) and node.name.startswith(_SPELLED)
    return node.name.removeprefix(_SPELLED) if is_spelled else None


def hex_digits(cast: exp.Cast) -> exp.Expr | None:
    """The digits, if this is CAST('0x' || digits AS BIGINT)."""
    text = cast.this
    return text.expression if isinstance(text, exp.DPipe) and text.this.name == "0x" else None


@lru_cache(maxsize=256)  # the views are long, and the same from run to run
def _translate(ours: str, spelling: Spelling) -> Sql:
    try:
        return Sql(Writer(spelling).statement(_parse(ours, spelling)))
    except sqlglot.errors.SqlglotError as error:
        cause = str(error).split("\n")[0].rstrip(".")
        raise EngineError(f"This cannot be put in {spelling.dialect} SQL: {cause}.", ours) from None


def _parse(ours: str, spelling: Spelling) -> exp.Expr:
    """List indexes are read as they stand, and the functions that we spell as plain calls."""
    duckdb: Any = sqlglot.Dialect.get_or_raise("duckdb")
    duckdb.INDEX_OFFSET = 0
    tokens = duckdb.tokenize(ours)
    for token, after in pairwise(tokens):
        word = ours[token.start : token.end + 1].lower()  # with its quotes, if it has any
        if after.token_type == TokenType.L_PAREN and word in spelling.functions:
            token.token_type, token.text = TokenType.VAR, _SPELLED + word
    tree: exp.Expr = duckdb.parser().parse(tokens, ours)[0]
    return tree
