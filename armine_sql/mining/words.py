"""A block of a bitmap: columns w0, w1, ..., each with one bit for each of 63 baskets."""

from armine_sql.templates import Sql, commas, each, joined

WORD = 63  # bits, since 1 << 63 overflows
WIDEST = 8  # words to a block


def packed(width: int) -> Sql:
    """The aggregates that gather each row's `basket_bit` in its `word`."""
    gathered = "bit_or(CASE WHEN word = {n} THEN basket_bit ELSE 0 END) AS w{n}"
    return commas(each(gathered, range(width)))


def shared_bits(width: int, a: Sql, b: Sql) -> Sql:
    """How many baskets two blocks have in common."""
    counts = each("CAST(bit_count({a}.w{n} & {b}.w{n}) AS INTEGER)", range(width), a=a, b=b)
    return joined(" + ", counts)
