"""Run the command line: in this process, where that is enough, or as a real one."""

import contextlib
import csv
import io
import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import duckdb

from armine_sql.cli.app import dispatch
from armine_sql.cli.exits import exit_status
from tests import oracle

ROOT = Path(__file__).parent.parent.parent
# Tests that run as a background job would otherwise pass on its deafness to Ctrl-C.
MAIN = """
import signal
signal.signal(signal.SIGINT, signal.default_int_handler)
from armine_sql.cli import main
main()
"""
BOOKS = [list(basket) for basket in ("ACTW", "CDW", "ACTW", "ACDW", "ACDTW", "CDT")]


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def rows(self):
        assert self.status == 0, self.err
        return list(csv.DictReader(io.StringIO(self.out, newline="")))

    @property
    def rules(self):
        sides = ("antecedent", "consequent")
        return [tuple(tuple(json.loads(row[side])) for side in sides) for row in self.rows]

    @property
    def words(self):
        """All that was printed, whatever the width at which it wrapped."""
        return " ".join((self.out + self.err).split())

    def check_refusal(self, status, *phrases):
        assert (self.status, self.out) == (status, ""), self.err
        assert self.err.startswith("Error: ") and self.err.count("\n") == 1, self.err
        assert all(phrase in self.err for phrase in phrases), self.err


class Stream(io.TextIOWrapper):
    def __init__(self, terminal):
        super().__init__(io.BytesIO(), encoding="utf-8", newline="", write_through=True)
        self.terminal = terminal

    def isatty(self):
        return self.terminal


def cli(*arguments, terminal=False, watched=False):
    """Standard output is a terminal if `terminal`, and standard error if `watched`."""
    out, err = Stream(terminal), Stream(watched)
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        status = exit_status(lambda: dispatch([str(argument) for argument in arguments]))
    return Outcome(status, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())


def start(*arguments, before="", **options):
    """`before` is Python that the new process runs first."""
    line = [sys.executable, "-c", f"{before}\n{MAIN}", *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    return subprocess.Popen(line, env=environment, **pipes | options)


def process(*arguments, before="", input=None, **options):
    with start(*arguments, before=before, stdin=subprocess.PIPE, **options) as running:
        out, err = running.communicate(input)
    return Outcome(running.returncode, out or "", err)


def database(path, baskets):
    with duckdb.connect(path) as con:
        oracle.store(con, baskets)
    return path


def query(path, select):
    with duckdb.connect(path, read_only=True) as con:
        return con.execute(select).fetchall()
