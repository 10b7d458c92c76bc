"""Signal each command at random moments, and check how it ends and what it leaves.

python -m tests.benchmarks.signals [COUNT [SEED]]

Most commands run in a fork of this warmed process, which saves their imports. Every tenth starts
cold. The moments start once the signal handlers are set: before that, Python itself is starting.
"""

import os
import random
import shutil
import signal
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import duckdb

import armine_sql
import armine_sql.cli.app
from tests.conftest import ROOT
from tests.mining.ways import WAYS

MOST_SECONDS = 2
HUNG_SECONDS = 20
COLD_EVERY = 10
MINE = "run shop.duckdb --minsup 15% --max-consequent 1 --threads 2"
COMMANDS = [
    "run shop.duckdb --minsup 10% --no-rules --threads 2",
    f"{MINE} --counting join --max-len 4",
    "rules shop.duckdb --significant -o out.csv",
    f"{MINE} --counting bitmap",
    "compare shop.duckdb armine other -o out.parquet",
    f"{MINE} --counting auto",
    "run lines.csv --top 200 --threads 2 --save new.duckdb",
    "rules shop.duckdb --sort improvement --limit 2000 -o out.xlsx",
    "itemsets shop.duckdb --closed",
    "load new.duckdb lines.csv",
    "preview shop.duckdb --threads 2",
    "explain shop.duckdb {rule_id}",
    "recommend shop.duckdb --carts transactions --limit 1 -o out.json",
    "report shop.duckdb -o out.html",
    "sql --dialect postgres --minsup 1% --max-len 4",
    *(f"{MINE} --counting bitmap @{way}" for way, (pins, _) in WAYS.items() if pins),
]
# Runs the command line, and tells the parent when the command starts and when it ends.
CHILD = """
import os, signal, sys, time
import armine_sql.cli as cli
signal.signal(signal.SIGINT, signal.default_int_handler)
if way := {way!r}:
    from tests.mining.ways import DEFAULTS, WAYS
    for pin in DEFAULTS + WAYS[way][0]:
        setattr(*pin)
def timed(dispatch=cli._dispatch):
    os.write({pipe}, b"!")
    status = dispatch()
    os.write({pipe}, str(time.monotonic()).encode())
    return status
cli._dispatch, sys.argv = timed, {arguments!r}
cli.main()
"""


@dataclass
class Ending:
    status: int
    seconds: float  # from the signal, or without one from the start
    in_time: bool  # whether the signal came before the command's end
    errors: str
    files: dict


def make_inputs(folder):
    """Dense baskets of two kinds, so that passes are many and some rules are significant."""
    rng = random.Random(0)
    lines = [
        f"{tid},{item}\n"
        for tid in range(2000)
        for item in range(16)
        if rng.random() < (0.8 if item % 2 == tid % 2 else 0.5)
    ]
    (folder / "lines.csv").write_text("tid,item\n" + "".join(lines))
    shop = folder / "shop.duckdb"
    armine_sql.load(shop, folder / "lines.csv")
    armine_sql.mine(shop, minsup="25%", into="other").close()
    with armine_sql.mine(shop, minsup="16%") as result:
        return result.list_rules(limit=1).fetchall()[0][0]


def contents(path):
    """What must be as it was before the command, or as it is after a whole one."""
    if path.suffix != ".duckdb":
        return path.is_dir() or path.suffix == ".xlsx" or path.read_bytes().count(b"\n")
    with duckdb.connect(path, read_only=True) as con:
        tables = con.sql("SELECT schema_name, table_name FROM duckdb_tables() ORDER BY ALL")
        return [
            (schema, table, con.sql(f"SELECT count(*) FROM {schema}.{table}").fetchall())
            for schema, table in tables.fetchall()
        ]


def files(folder):
    return {path.name: contents(path) for path in folder.iterdir() if path.suffix != ".wal"}


def child(code, folder, *, cold):
    os.chdir(folder / "work")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    os.dup2(os.open(folder / "errors", os.O_WRONLY | os.O_CREAT | os.O_TRUNC), 2)
    if cold:
        environment = os.environ | {"PYTHONPATH": str(ROOT)}
        os.execve(sys.executable, [sys.executable, "-c", code], environment)
    try:
        exec(code, {})
    except SystemExit as leaving:
        os._exit(leaving.code)
    finally:
        os._exit(1)


def attempt(command, folder, *, cold, delay=None, number=signal.SIGINT):
    shutil.rmtree(folder / "work", ignore_errors=True)
    shutil.copytree(folder / "inputs", folder / "work")
    reading, writing = os.pipe()
    os.set_inheritable(writing, True)
    if not (pid := os.fork()):
        line, _, way = command.partition("@")
        code = CHILD.format(pipe=writing, arguments=["armine-sql", *line.split()], way=way)
        child(code, folder, cold=cold)
    os.close(writing)
    os.read(reading, 1)
    if delay is not None:
        time.sleep(delay)
        os.kill(pid, number)
    since = time.monotonic()
    while not (ended := os.waitpid(pid, os.WNOHANG))[0]:
        if delay is not None and time.monotonic() > since + HUNG_SECONDS:
            os.kill(pid, signal.SIGKILL)
        time.sleep(0.005)
    seconds, finished = time.monotonic() - since, os.read(reading, 100)
    os.close(reading)
    status = os.waitstatus_to_exitcode(ended[1])
    in_time = status != 0 or float(finished) > since
    return Ending(status, seconds, in_time, (folder / "errors").read_text(), files(folder / "work"))


def signal_commands(count, seed, folder):
    """Each signal's command, its seconds, and what was wrong with its ending."""
    rng, wholes = random.Random(seed), {}
    (folder / "inputs").mkdir()
    rule_id, before = make_inputs(folder / "inputs"), files(folder / "inputs")
    for turn in range(count):
        command = COMMANDS[turn % len(COMMANDS)].format(rule_id=rule_id)
        if command not in wholes:
            wholes[command] = attempt(command, folder, cold=False)
            assert wholes[command].status == 0, wholes[command].errors
        whole, cold = wholes[command], (turn + turn // len(COMMANDS)) % COLD_EVERY == 1
        longest = whole.seconds + 0.5 * cold
        while True:
            delay, number = rng.uniform(0, longest), rng.choice([signal.SIGINT, signal.SIGTERM])
            ending = attempt(command, folder, cold=cold, delay=delay, number=number)
            if ending.in_time:
                break
            longest = delay
        faults = {
            f"status {ending.status}": ending.status != 130,
            f"said {ending.errors}": "Traceback" in ending.errors or "Error" in ending.errors,
            f"left {ending.files}": ending.files not in (before, whole.files),
        }
        yield command, ending.seconds, [fault for fault, found in faults.items() if found]


def main(count=200, seed=0):
    times, failed = [], 0
    with tempfile.TemporaryDirectory() as folder:
        for command, seconds, faults in signal_commands(count, seed, Path(folder)):
            times.append(seconds)
            failed += bool(faults)
            if faults or seconds > MOST_SECONDS:
                print(f"{command}: {seconds:.2f} s", *faults, sep="\n  ", flush=True)
    slow = sum(seconds > MOST_SECONDS for seconds in times)
    print(f"{len(times)} signals: {failed} ended badly, and {slow} took over {MOST_SECONDS} s.")
    print(f"The median took {sorted(times)[count // 2]:.2f} s, and the slowest {max(times):.2f} s.")
    return failed


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
