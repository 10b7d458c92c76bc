"""What the writers of PostgreSQL's and Spark's SQL share."""

from collections.abc import Mapping
from typing import ClassVar

from sqlglot import exp
from sqlglot.generator import Generator

VERBATIM = "_armine_verbatim_"

# Neither engine has lgamma. This is Stirling's series at x + 8, which is good to 12 digits.
LGAMMA = (
    "(({0} + 7.5) * LN({0} + 8) - ({0} + 8) + 0.9189385332046728 + 1 / (12 * ({0} + 8))"
    " - 1 / (360 * POWER({0} + 8, 3)) + 1 / (1260 * POWER({0} + 8, 5))"
    " - 1 / (1680 * POWER({0} + 8, 7)) - LN("
    + " * ".join(f"({{0}} + {step})" for step in range(8))
    + "))"
)


class Writer(Generator):
    """Writes each function in SPELLINGS by its pattern, in which {0}, {1}, ... are its arguments.

    A lambda among them gives {body}, and its parameters {x} and {y}.
    """

    SPELLINGS: ClassVar[Mapping[str, str]]

    def anonymous_sql(self, expression: exp.Anonymous) -> str:
        function = expression.name.lower()
        arguments = expression.expressions
        if function == "range" and len(arguments) < 3:
            start = [exp.Literal.number(0)] * (len(arguments) == 1)
            arguments = [*start, *arguments, exp.Literal.number(1)]
        if function not in self.SPELLINGS:
            return super().anonymous_sql(expression)
        return self.spell(self.SPELLINGS[function], *arguments)

    def spell(self, pattern: str, *arguments: exp.Expr) -> str:
        parts = {}
        for argument in arguments:
            if isinstance(argument, exp.Lambda):
                parts = dict(zip("xy", map(self.sql, argument.expressions), strict=False))
                parts["body"] = self.sql(argument.this)
        operands = ("" if isinstance(one, exp.Lambda) else self.operand(one) for one in arguments)
        return pattern.format(*operands, **parts)

    def operand(self, expression: exp.Expr) -> str:
        text = self.sql(expression)
        return f"({text})" if isinstance(expression, exp.Binary | exp.Not | exp.Neg) else text

    def identifier_sql(self, expression: exp.Identifier) -> str:
        if expression.quoted or not expression.name.startswith(VERBATIM):
            return super().identifier_sql(expression)
        text = bytes.fromhex(expression.name.removeprefix(VERBATIM)).decode()
        return self._replace_line_breaks(text)  # or they would be indented, also inside strings


def call(expression: exp.Expr | None, function: str) -> bool:
    return isinstance(expression, exp.Anonymous) and expression.name.lower() == function


def hex_digits(cast: exp.Cast) -> exp.Expr | None:
    """The digits, if this is CAST('0x' || digits AS BIGINT)."""
    text = cast.this
    return text.expression if isinstance(text, exp.DPipe) and text.this.name == "0x" else None
