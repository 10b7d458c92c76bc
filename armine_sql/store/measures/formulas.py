"""Turn a formula over a rule's contingency table into SQL that no engine raises an error on.

A formula is arithmetic in Python's syntax. Its divisions and logarithms are guarded here, once, so
that the text that users read in the catalogue is also the text that runs.
"""

import ast
from collections.abc import Callable
from dataclasses import dataclass

from armine_sql.templates import Sql, commas, sql

_SUM, _PRODUCT, _ATOM = range(3)
_OPERATORS = {
    ast.Add: ("+", _SUM),
    ast.Sub: ("-", _SUM),
    ast.Mult: ("*", _PRODUCT),
    ast.Div: ("/", _PRODUCT),
}


@dataclass(frozen=True)
class Term(Sql):
    """A number in SQL. One that is `positive` for every rule needs no guard as a divisor."""

    positive: bool = False
    precedence: int = _ATOM

    def operand(self, precedence: int = _ATOM) -> str:
        """In brackets only where it must be: they are slow to parse, and every run parses these."""
        return self.text if self.precedence >= precedence else f"({self.text})"


@dataclass(frozen=True)
class Translator:
    """`lookup` gives a name's SQL. No divisor is negative, nor any dividend whose divisor is zero.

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
                return Term(f"{number}e0", number > 0)  # the exponent makes it a DOUBLE
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                return Term(f"-{self._term(operand).operand()}", precedence=_PRODUCT)
            case ast.BinOp(left=left, op=operator, right=right):
                return self._operation(self._term(left), operator, self._term(right))
            case ast.Call(func=ast.Name(id=function), args=arguments):
                return _call(function, [self._term(argument) for argument in arguments])
        raise NotImplementedError(f"a formula cannot hold {ast.unparse(node)}")

    def _operation(self, left: Term, operator: ast.operator, right: Term) -> Term:
        sign, precedence = _OPERATORS[type(operator)]
        plain = f"{left.operand(precedence)} {sign} {right.operand(precedence + 1)}"
        if sign == "/" and not right.positive:
            infinite = f" WHEN {left.text} > 0 THEN CAST('Infinity' AS DOUBLE)" * self.unbounded
            return Term(f"CASE WHEN {right.text} > 0 THEN {plain}{infinite} END")
        if sign == "+":  # the formulas add only counts to a positive term
            return Term(plain, left.positive or right.positive, precedence)
        return Term(plain, left.positive and right.positive and sign != "-", precedence)


def _call(function: str, arguments: list[Term]) -> Term:
    if function == "info":
        x, y = (Sql(argument.operand()) for argument in arguments)
        return Term(sql("CASE WHEN {x} > 0 THEN {x} * ln({x} / {y}) ELSE 0 END", x=x, y=y).text)
    positive = function in ("sqrt", "greatest", "least") and all(a.positive for a in arguments)
    return Term(f"{function}({commas(arguments).text})", positive)
