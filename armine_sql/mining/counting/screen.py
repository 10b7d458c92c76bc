"""Pass 2 behind a screen: pairs share the slots of an array, and most are ruled out there."""

from dataclasses import dataclass, replace

from armine_sql.mining import masks
from armine_sql.mining.counting.giants import Giants
from armine_sql.mining.counting.lists import Lists, Tails
from armine_sql.mining.levels import Level
from armine_sql.mining.pieces import memories_for, split
from armine_sql.templates import Hole, Sql, sql


@dataclass(frozen=True)
class Plan:
    slots: Hole
    room: int  # the size of the array, which has some slots to spare
    widest: Hole  # the most slots for the pairs that one item starts
    least: Hole  # the count that makes a slot frequent
    giants: Hole  # the baskets that are set aside, and so could add to any count


@dataclass(frozen=True)
class Screened:
    lists: Lists  # each item of each list, with the later items that its slots let through
    frequent_slots: int | None

    @property
    def tails(self) -> Tails:
        return Tails(self.lists.table, sql("codes"))

    def pairs(self, least: Hole) -> Sql:
        return self.lists.pairs(self.tails, least)

    def as_projection(self) -> Lists:
        table = self.lists.table
        long_enough = self.lists.render("pairs#as_projected", screened=table)
        projection = self.lists.followed_by(replace(table, text=long_enough.text))
        return replace(projection, stored_in=table)


def plan_in_script(giants: Giants, singles: Level, least: Hole, room: int) -> Plan:
    """A script has no statistics now, so it sizes its screen as it runs."""
    lists, least = giants.lists, sql("({least} - {giants})", least=least, giants=giants.baskets)
    widest = masks.in_script(lists.job.engine, singles.table)
    holes = {"baskets": giants.others, "singles": singles.table, "widest": widest}
    select = lists.render("pairs#slots_needed", least=least, room=room, **holes)
    return Plan(lists.job.engine.number("slots", select), room, widest, least, giants.baskets)


def screen(lists: Lists, tails: Tails, singles: Level, plan: Plan) -> Screened:
    job = lists.job

    def render(step: str, **holes: object) -> Sql:
        return lists.render(f"pairs#{step}", tails=tails, **vars(plan), **holes)

    windows = job.build("windows", render("narrow_windows", singles=singles.table))
    starts = job.engine.number("starts", sql("SELECT max(start) + 1 FROM {t}", t=windows))
    with job.engine.dense_keys(plan.room):
        counted = job.build("slots", render("slots", windows=windows, starts=starts))
    merges = job.options.max_len != 2
    lines = lists.shape.lines if lists.shape and merges else 0
    selects = (
        render("screened", counted=counted, windows=windows, piece=piece, merges=merges)
        for piece in split(memories_for(job.engine, lines))
    )
    passed = job.build("screened", selects)
    job.drop([windows, counted])
    return Screened(replace(lists, table=passed, weighted=lists.weighted or merges), counted.rows)
