"""Make the user's text safe to show."""

import re

# Control characters, line separators, marks that reorder text, and bytes that were not Unicode.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """One line, on which anything that a terminal would act on is spelled out, as in \\x1b."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)
