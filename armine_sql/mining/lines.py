"""The old names, until their users have moved."""

from armine_sql.mining.job import Job
from armine_sql.mining.prepare import lines
from armine_sql.mining.prepare.lines import Lines, as_text
from armine_sql.sources.source import Source

__all__ = ["Lines", "as_text", "normalize"]


def normalize(job: Job, source: Source) -> Lines:
    return lines.normalize(job.engine, source, job.options)
