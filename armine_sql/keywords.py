"""Turn the flags in a message into Python's keywords: --skip-footer 1 into skip_footer=1."""

import re

_CHOICES = "long|baskets|onehot|wide|asc|arff|space|comma|tab|auto|join|bitmap|cp1252|utf-16[-le]*"
_PART = re.compile(
    # Commands and the user's quoted text stay as they are.
    r"""`[^`]*`|(?<!\w)'[^']*'|"[^"]*"|(?<![\w-])--(?P<no>no-)?(?P<flag>[a-z][a-z-]*[a-z])"""
    rf"(?: (?:(?P<word>[\d.]+%|{_CHOICES})|(?P<count>\d+(?:\.\d+)?|'[^']*'))(?![\w=-]))?"
)
_SWITCHES = {"replace", "header", "trust_sql", "shared_ids", "condensed", "significant", "holdout"}
_RENAMED = {"output": "path"}


def with_keywords(message: str) -> str:
    return _PART.sub(_keyword, message)


def _keyword(part: re.Match[str]) -> str:
    if not part["flag"]:
        return part[0]
    keyword = _RENAMED.get(part["flag"], part["flag"]).replace("-", "_")
    if part["no"] or keyword in _SWITCHES:
        return f"{keyword}={not part['no']}" + part.string[part.end("flag") : part.end()]
    value = part["count"] or (part["word"] and repr(part["word"]))
    return f"{keyword}={value}" if value else f"`{keyword}`"
