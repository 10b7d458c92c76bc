"""Turn a formula over a rule's contingency table into SQL that no engine raises an error on.

A formula is arithmetic in Python's syntax. Its divisions are guarded here, once, so that the text
that users read in the catalogue is also the text that runs.
"""

import ast
from collections.abc import Callable
from dataclasses import dataclass

from armine_sql.templates import Sql, commas, sql

INFINITY = sql("CAST('Infinity' AS DOUBLE)")
_OPERATORS = {ast.Add: sql("+"), ast.Sub: sql("-"), ast.Mult: sql("*"), ast.Div: sql("/")}


@dataclass(frozen=True)
class Term(Sql):
    """A DOUBLE in SQL. One that is `positive` for every rule needs no guard as a divisor."""

    positive: bool = False


@dataclass(frozen=True)
class Translator:
    """`lookup` gives a name's SQL. Unless `unbounded`, a zero divisor means 0/0."""

    lookup: Callable[[str], Term]
    unbounded: bool

    def translate(self, formula: str) -> Term:
        return self._term(ast.parse(formula, mode="eval").body)

    def _term(self, node: ast.expr) -> Term:
        match node:
            case ast.Name(id=word):
                return self.lookup(word)
            case ast.Constant(value=int(number)):
                return Term(str(number), number > 0)
            case ast.BinOp(left=left, op=operator, right=right):
                return self._operation(self._term(left), operator, self._term(right))
            case ast.Call(func=ast.Name(id=function), args=arguments):
                terms = [self._term(argument) for argument in arguments]
                return Term(f"{function}({commas(terms).text})")
        raise NotImplementedError(f"a formula cannot hold {ast.unparse(node)}")

    def _operation(self, left: Term, operator: ast.operator, right: Term) -> Term:
        plain = sql("({a} {op} {b})", a=left, op=_OPERATORS[type(operator)], b=right)
        if isinstance(operator, ast.Div) and not right.positive:
            return self._guarded(plain, left, right)
        positive = left.positive and right.positive and not isinstance(operator, ast.Sub)
        return Term(plain.text, positive)

    def _guarded(self, quotient: Sql, dividend: Term, divisor: Term) -> Term:
        guard = f"CASE WHEN {divisor.text} <> 0 THEN {quotient.text}"
        if self.unbounded:
            guard += f" WHEN {dividend.text} > 0 THEN {INFINITY.text}"
        return Term(f"{guard} END")
