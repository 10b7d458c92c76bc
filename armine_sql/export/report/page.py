"""Put the summary, the rules, the scripts and Plotly into one file that asks for nothing else."""

import base64
import hashlib
from dataclasses import dataclass
from html import escape
from importlib.resources import files
from pathlib import Path
from string import Template

from armine_sql.analysis.summary import summarize
from armine_sql.errors import ArmineError, OptionError
from armine_sql.export.report.overview import overview
from armine_sql.export.report.payload import payload
from armine_sql.export.report.selection import Selection, select_rules
from armine_sql.export.target import replacing
from armine_sql.store.stored import Stored
from armine_sql.version import VERSION

_SIGNATURE = b'<meta name="generator" content="armine-sql'
# In the order in which they run, as one script.
_SCRIPTS = (
    *("text", "rules", "filters", "table", "detail"),
    *("charts", "scatter", "layout", "network", "main"),
)


@dataclass(frozen=True, repr=False)
class Report:
    """A page that has been written. `scope` says which of the run's rules it holds."""

    path: Path
    scope: str

    def __repr__(self) -> str:
        return f"Wrote {self.path}. {self.scope}"


def write_report(
    stored: Stored, path: Path, *, title: str | None, where: str | None, limit: int
) -> Report:
    _check_target(path)
    plotly = _plotly()
    with replacing(path) as draft:
        selection = select_rules(stored, where, limit)
        page = _page(stored, selection, title, plotly)
        draft.write_text(page, encoding="utf-8", errors="replace", newline="\n")
    return Report(path, selection.scope)


def _check_target(path: Path) -> None:
    if path.suffix.lower() not in (".html", ".htm"):
        raise OptionError(f"--output {path} would not open in a browser. End its name in .html.")
    if not path.parent.is_dir():
        raise OptionError(f"There is no folder {path.parent} for the report. Make it first.")
    if path.exists() and not (path.is_file() and _is_replaceable(path)):
        raise OptionError(
            f"--output {path} exists, and is not a report. Delete it, or choose another name."
        )


def _is_replaceable(path: Path) -> bool:
    """Whether a file is empty or an earlier report, and so is nobody's only copy of anything."""
    with path.open("rb") as file:
        start = file.read(200)
    return not start or _SIGNATURE in start


def _page(stored: Stored, selection: Selection, title: str | None, plotly: str) -> str:
    summary = summarize(stored, count=0)
    explorer, scripts = "", []
    if selection.rules:
        explorer = Template(_asset("explorer.html")).substitute(data=payload(stored, selection))
        scripts = [plotly, "\n".join(['"use strict";', *(_asset(f"{s}.js") for s in _SCRIPTS)])]
    return Template(_asset("page.html")).substitute(
        policy=_policy(scripts),
        title=escape(title or f"Association rules in {summary.totals.source}"),
        style=_asset("page.css"),
        overview=overview(summary, stored.options),
        scope=escape(selection.scope),
        explorer=explorer,
        version=VERSION,
        scripts="\n".join(f"<script>{script}</script>" for script in scripts),
    )


def _policy(scripts: list[str]) -> str:
    """The browser then refuses every request, and any script but these."""
    digests = (base64.b64encode(hashlib.sha256(s.encode()).digest()).decode() for s in scripts)
    allowed = " ".join(f"'sha256-{digest}'" for digest in digests) or "'none'"
    return (
        f"default-src 'none'; script-src {allowed}; style-src 'unsafe-inline'; img-src data:; "
        "base-uri 'none'; form-action 'none'"
    )


def _plotly() -> str:
    try:
        from plotly.offline import get_plotlyjs  # type: ignore[import-untyped]
    except ImportError as error:
        raise ArmineError(
            "A report needs Plotly. Install it with: pip install 'armine-sql[report]'"
        ) from error
    return str(get_plotlyjs())


def _asset(file: str) -> str:
    return (files(__package__) / "assets" / file).read_text(encoding="utf-8")
