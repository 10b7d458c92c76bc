"""The old names, until their users have moved."""

from armine_sql.engines.base import Table
from armine_sql.mining.extensions import taxonomy
from armine_sql.mining.job import Job
from armine_sql.mining.prepare.lines import Lines
from armine_sql.sources.source import Source


def lineage_of(job: Job, lines: Lines, edges: Source) -> tuple[Lines, Table]:
    return taxonomy.lineage_of(job.engine, lines, edges)
