"""Turn a formula over a rule's contingency table into SQL that no engine raises an error on.

A formula is arithmetic in Python's syntax. Its divisions and logarithms are guarded here, once, so
that the text that users read in the catalogue is also the text that runs.
"""

import ast
from collections.abc import Callable
from dataclasses import dataclass

from armine_sql.templates import Sql, commas, sql

_OPERATORS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}


@dataclass(frozen=True)
class Term(Sql):
    """A number in SQL. One that is `positive` for every rule needs no guard as a divisor."""

    positive: bool = False


@dataclass(frozen=True)
class Translator:
    """`lookup` gives a name's SQL. Divisors are never negative, nor are dividends over zero.

    Unless the formula is `unbounded`, a zero divisor can only mean 0/0.
    """

    lookup: Callable[[str], Term]
    unbounded: bool = False

    def translate(self, formula: str) -> Term:
        return self._term(ast.parse(formula, mode="eval").body)

    def _term(self, node: ast.expr) -> Term:
        match node:
            case ast.Name(id=word):
                return self.lookup(word)
            case ast.Constant(value=int(number)):
                # The exponent makes it a DOUBLE, which binds faster beside other doubles.
                return Term(f"{number}e0", number > 0)
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                return Term(f"(-{self._term(operand).text})")
            case ast.BinOp(left=left, op=operator, right=right):
                return self._operation(
                    self._term(left), _OPERATORS[type(operator)], self._term(right)
                )
            case ast.Call(func=ast.Name(id=function), args=arguments):
                return _call(function, [self._term(argument) for argument in arguments])
        raise NotImplementedError(f"a formula cannot hold {ast.unparse(node)}")

    def _operation(self, left: Term, operator: str, right: Term) -> Term:
        plain = f"({left.text} {operator} {right.text})"
        if operator == "/" and not right.positive:
            infinite = f" WHEN {left.text} > 0 THEN CAST('Infinity' AS DOUBLE)"
            return Term(
                f"CASE WHEN {right.text} > 0 THEN {plain}{infinite if self.unbounded else ''} END"
            )
        if operator == "+":  # the terms of a sum that holds a positive one are never negative
            return Term(plain, left.positive or right.positive)
        return Term(plain, left.positive and right.positive and operator != "-")


def _call(function: str, arguments: list[Term]) -> Term:
    if function == "info":
        x, y = arguments
        return Term(sql("CASE WHEN {x} > 0 THEN {x} * ln({x} / {y}) ELSE 0 END", x=x, y=y).text)
    positive = function in ("sqrt", "greatest", "least") and all(a.positive for a in arguments)
    return Term(f"{function}({commas(arguments).text})", positive)
