"""Race armine-sql against native miners, table in to table out.

python -m tests.benchmarks.peers [--job rules] [--only retail] [--runs 3] [--plot FILE.png]
"""

import argparse
import sys
from dataclasses import dataclass
from statistics import geometric_mean, median

import duckdb

from tests.benchmarks.isolated import isolated, timed
from tests.benchmarks.miners import JOBS, MINERS, fingerprint, rivals
from tests.benchmarks.workloads import (
    CLOSED_WORKLOADS,
    PAIR_WORKLOADS,
    WORKLOADS,
    Workload,
    database,
    in_memory,
)

# A peer is stopped once it has lost to the fastest so far by this factor. mlxtend runs for long
# enough to show whether it takes twice the time of armine-sql.
LOST, TWICE = 1.2, 2.1


@dataclass
class Outcome:
    workload: Workload
    job: str
    runs: dict  # miner -> [(seconds, megabytes, fingerprint)], empty if it did not finish

    def seconds(self, miner):
        return median(run[0] for run in self.runs[miner])

    @property
    def fastest(self):
        finished = [miner for miner, runs in self.runs.items() if runs and miner != "armine"]
        return min(finished, key=self.seconds, default=None)

    @property
    def ratio(self):
        return self.seconds(self.fastest) / self.seconds("armine") if self.fastest else None

    @property
    def agree(self):
        return len({run[2] for runs in self.runs.values() for run in runs}) == 1

    def cell(self, miner):
        if not self.runs.get(miner):
            return "stopped" if miner in self.runs else "-"
        return f"{self.seconds(miner):.2f} s, {self.runs[miner][0][1]} MB"


def one_run(miner, path, min_count, job, limit):
    with duckdb.connect() as warm:
        warm.execute("""CREATE TABLE transactions AS
            SELECT n // 4 AS tid, n % 4 AS item FROM range(24) AS t (n) WHERE n % 5 > 0""")
        MINERS[miner](warm, 2, job)
    con = in_memory(path)
    return *timed(lambda: MINERS[miner](con, min_count, job), limit), fingerprint(con, job)


def race(workload, job, runs, timeout):
    outcome = Outcome(workload, job, {})
    path = isolated(database, workload.data)

    def enter(miner, limit):
        run = isolated(one_run, miner, path, workload.min_count, job, limit)
        outcome.runs.setdefault(miner, []).extend([run] if run else [])

    enter("armine", 0)
    # The likely winner goes first, so that the others can be stopped early.
    for peer in sorted(
        rivals(job), key=lambda peer: workload.kind != "large" and peer != "pyfim eclat"
    ):
        may_stop = outcome.fastest and job != "pairs"  # both of its rivals are reported
        limit = LOST * outcome.seconds(outcome.fastest) if may_stop else timeout
        enter(peer, max(limit, TWICE * outcome.seconds("armine")) if peer == "mlxtend" else limit)
    for miner in filter(None, ["armine", outcome.fastest] * (runs - 1)):
        enter(miner, 0)
    return outcome


def print_row(outcome):
    ratio = f"{outcome.ratio:.2f}" if outcome.ratio else "no peer finished"
    cells = [outcome.job, outcome.workload.kind, outcome.workload, outcome.runs["armine"][0][2][0]]
    cells += [*map(outcome.cell, MINERS), ratio, "yes" if outcome.agree else "NO"]
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_means(outcomes):
    groups = {}
    for outcome in outcomes:
        if outcome.ratio:
            groups.setdefault((outcome.job, outcome.workload.kind), []).append(outcome.ratio)
    for (job, kind), ratios in groups.items():
        print(
            f"{job}, {kind}: geometric mean {geometric_mean(ratios):.2f}, worst {min(ratios):.2f}"
        )


def plot(outcomes, file):
    from matplotlib import pyplot

    jobs = [job for job in JOBS if any(outcome.job == job for outcome in outcomes)]
    names = list(dict.fromkeys(f"{o.workload} ({o.workload.kind})" for o in outcomes))
    figure, panels = pyplot.subplots(
        1, len(jobs), sharey=True, squeeze=False, figsize=(11, 5), layout="constrained"
    )
    for panel, job in zip(panels[0], jobs, strict=True):
        for outcome in (o for o in outcomes if o.job == job):
            row = names.index(f"{outcome.workload} ({outcome.workload.kind})")
            ratio = outcome.ratio or 1
            panel.barh(row, ratio - 1, left=1, color="#2a7ab0" if ratio >= 1 else "#d1603d")
            label = f" {ratio:.1f}" if outcome.ratio else " no peer finished"
            panel.text(max(ratio, 1), row, label, va="center", fontsize=8)
        panel.set(title=job, xscale="log", xlim=(0.12, 24))
        panel.set_xticks([0.25, 0.5, 1, 2, 4, 8], ["1/4", "1/2", "1", "2", "4", "8"])
        panel.minorticks_off()
        panel.axvline(1, color="black", linewidth=0.8)
    panels[0][0].set_yticks(range(len(names)), names)
    panels[0][0].invert_yaxis()
    figure.supxlabel("The fastest peer's time over armine-sql's: above 1, armine-sql is faster")
    figure.savefig(file, dpi=90)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--job", choices=JOBS, action="append")
    parser.add_argument("--only", default="", help="workloads whose name or kind holds this text")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--timeout", type=float, default=20, help="for a peer, in seconds")
    parser.add_argument("--plot")
    args = parser.parse_args()
    headings = ["job", "kind", "workload", "rows", *MINERS, "ratio", "agree"]
    print("|", " | ".join(headings), "|\n" + "|---" * len(headings) + "|")
    outcomes = []
    for job in args.job or JOBS:
        workloads = {"pairs": PAIR_WORKLOADS, "closed": CLOSED_WORKLOADS}.get(job, WORKLOADS)
        for workload in (w for w in workloads if args.only in f"{w.kind} {w}"):
            outcomes.append(race(workload, job, args.runs, args.timeout))
            print_row(outcomes[-1])
    print_means(outcomes)
    if args.plot:
        plot(outcomes, args.plot)
    if not all(outcome.agree for outcome in outcomes):
        sys.exit("The miners disagree.")


if __name__ == "__main__":
    main()
