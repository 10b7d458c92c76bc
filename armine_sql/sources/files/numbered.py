"""Files that number their items and list the names above: ARMiner's .asc, and SPMF's formats."""

import re
from collections.abc import Iterator

from armine_sql.errors import SourceError
from armine_sql.sources.files.text import TextFile, tidy
from armine_sql.sources.source import excerpt

Names = dict[str, str]  # of items, by their numbers
_UTILITIES = re.compile(r"([\d ]+):[-\d.]+:([-\d. ]+)")  # items, their sum, and one for each


def asc_baskets(text: TextFile) -> Iterator[list[str]]:
    names: Names = {}
    lines = _filled_lines(text)
    for number, line in lines:
        if line.upper() == "BEGIN_DATA":
            break
        code, *name = line.split(maxsplit=1)
        if code.lstrip("0") != str(len(names) + 1) or not name:
            expected = f"expected {len(names) + 1} and an item's name, or BEGIN_DATA"
            raise text.fault(number, line, f"{expected}. Mend the line.")
        names[code.lstrip("0")] = name[0]
    for number, line in lines:
        if line.upper() == "END_DATA":
            return
        yield _named(text, number, line, line.split(), names)
    raise SourceError(f"{text.name} has no END_DATA line, so it may be cut short. Check its end.")


def spmf_lines(text: TextFile, *, has_utilities: bool) -> Iterator[list[str]]:
    """A header, and then a row for each item of each basket."""
    yield ["tid", "item", "utility"] if has_utilities else ["tid", "item"]
    names: Names = {}
    for number, line in _filled_lines(text):
        if named := re.fullmatch(r"@ITEM=(\d+)=(.*)", line):
            names[named[1].lstrip("0")] = named[2]
        if line[0] in "@#%":
            continue
        parts = _UTILITIES.fullmatch(line) if has_utilities else None
        codes, utilities = (parts[1].split(), parts[2].split()) if parts else (line.split(), [])
        if "-1" in codes:
            advice = "To mine them without their order, remove each -1 and -2."
            raise text.fault(number, line, f"SPMF's sequences are not mined. {advice}")
        if has_utilities and len(codes) != len(utilities):
            raise text.fault(number, line, "expected a utility for each item. Mend the line.")
        items = _named(text, number, line, codes, names) if names else codes
        yield from ([str(number), item, *utilities[n : n + 1]] for n, item in enumerate(items))


def _filled_lines(text: TextFile) -> Iterator[tuple[int, str]]:
    return ((number, line) for number, line in enumerate(map(tidy, text.lines()), 1) if line)


def _named(text: TextFile, number: int, line: str, codes: list[str], names: Names) -> list[str]:
    try:
        return [names[code.lstrip("0")] for code in codes]
    except KeyError as error:
        problem = f"{excerpt(error.args[0] or '0')} is not the number of an item"
        raise text.fault(number, line, f"{problem}. List it above, or mend the line.") from None
