"""Keep credentials out of whatever is printed or stored."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

HIDDEN = "***"
# The options that hold SQL or the name of a place. The others are numbers, columns and items.
_FREE_TEXT = ("filter", "value", "by", "table", "taxonomy", "items")
# A shorter secret is not looked for by itself, since it would match parts of ordinary words.
_SHORTEST_ECHO = 4

_PASSWORD = r"(?:password|passwd|pwd|passphrase)"
_NAME = (
    rf"(?:{_PASSWORD}|secret|token|credentials?|signature|authorization|(?<![a-z])(?:sig|pass)"
    r"|_salt|key_id|(?:api|access|account|private|secret|encryption|footer)[-_]?key)"
)
_IS = r"""(?:\\?["'`])?\s*(?::=|=>|==?|!=|<>|:|\s(?:not\s+)?i?like\s)\s*"""
_STRING_OR_BRACKET = re.compile(r"'((?:[^']|'')*)'?|[()]")
# In each pattern, the one group that matches is the secret.
_SECRETS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        # user:password@ in a URL, where the password may hold @ or spaces; or a token as the user
        r"""://[^:/\s]*:(?:(\S*)@|(?!\d+\b)([^@\n'"]*)@)""",
        r"https?://([^:/@\s]+)@",
        # a name and a quoted value, whose quotes are doubled or escaped inside another string
        rf"""{_NAME}{_IS}(?:''(?=[^'\s])(.*?)''|\\'(.*?)\\'|\\"(.*?)\\"|\$\$(.*?)\$\$"""
        r"""|e?'((?:\\.|''|[^'])*)|"((?:\\.|""|[^"])*)|\{([^}]*))""",
        rf"{_NAME}\s+'(\w(?:''|[^'])*)'(?=\s*(?:[,);]|$))",  # PASSWORD 'x', as in CREATE SECRET
        # a name and a bare value, as in a URL's parameters or a libpq string
        rf"""{_PASSWORD}\s*=\s*(?![>={{$]|\\?['"]|e')((?:\\.|[^\s'";&]|[;&](?!\w+=))+)""",
        rf"""{_NAME}=(?![>={{$\\]|e')([^\s'"&;]+)""",
        r"\bbearer\s+([\w.~+/=-]{8,})|authorization:\s*basic\s+([\w+/=]+)",
        # tokens that their issuers mark: AWS, GitHub, Databricks, Hugging Face, Stripe, any JWT
        r"(?-i:\b(A[KS]IA[A-Z0-9]{16}|(?:gh[pousr]_|github_pat_|dapi|hf_|sk_live_)\w{20,}"
        r"|eyJ[\w-]{8,}\.[\w-]+\.[\w-]*))",
    )
]
# Every string in these brackets is secret: a hash's salt, a cipher's key or a list of passwords.
_SECRET_LISTS = re.compile(
    rf"(?:\b(?:md5\w*|sha\d*|hash|hmac|digest|\w*crypt)|{_NAME}\"?\s+(?:not\s+)?in)\s*\(",
    re.IGNORECASE,
)


def masked(text: str, origin: str = "") -> str:
    """The text with *** for each credential.

    An engine's message may quote a bare password. Give the statement or URL as `origin`, and the
    credentials found there are masked wherever they stand.
    """
    for start, end in _secrets(origin):
        if end - start >= _SHORTEST_ECHO:
            text = text.replace(origin[start:end], HIDDEN)
    parts, shown_from = [], 0
    for start, end in sorted(_secrets(text)):
        if start >= shown_from:
            parts += [text[shown_from:start], HIDDEN]
        shown_from = max(shown_from, end)
    return "".join(parts) + text[shown_from:]


def storable(options: Mapping[str, Any]) -> dict[str, Any]:
    """What results keep of a run's options: that it had a query, but not its text."""
    kept = dict(options) | {key: masked(options[key]) for key in _FREE_TEXT if key in options}
    return kept | {"query": HIDDEN} if "query" in options else kept


def _secrets(text: str) -> Iterator[tuple[int, int]]:
    for pattern in _SECRETS:
        for match in pattern.finditer(text):
            if match[match.lastindex or 0]:
                yield match.span(match.lastindex or 0)
    for call in _SECRET_LISTS.finditer(text):
        depth = 1
        for part in _STRING_OR_BRACKET.finditer(text, call.end()):
            depth += (part[0] == "(") - (part[0] == ")")
            if not depth:
                break
            if any(map(str.isalnum, part[0])):  # a string, and not just a separator
                yield part.span(1)
