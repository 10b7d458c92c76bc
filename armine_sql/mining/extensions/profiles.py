"""Size profiles: how many baskets of each class of size hold each frequent item."""

from armine_sql.mining.counting.lists import is_small
from armine_sql.mining.job import Job
from armine_sql.mining.prepare.baskets import Baskets
from armine_sql.mining.prepare.items import Items
from armine_sql.templates import Sql, together

# Fewer lines are counted sooner than an array could be laid out for them.
MANY_LINES = 300_000


def find_profiles(job: Job, baskets: Baskets, items: Items) -> Sql:
    """A SELECT of (item_id, size_class, baskets). It may still have to read the baskets."""

    def render(step: str, **holes: object) -> Sql:
        return job.render(f"extensions/profiles#{step}", baskets=baskets, items=items, **holes)

    if baskets.sizes.rows and baskets.sizes.rows == items.segments.rows:
        return render("of_one_size")
    is_large = (baskets.codes.coded_lines or 0) >= MANY_LINES and not baskets.lineage
    extent = job.numbers(render("extent")) if is_large else None
    if not extent:
        return render("counted")
    first_code, codes, classes = extent
    is_dense = 0 < codes * classes <= min(job.engine.array_slots(), baskets.codes.coded_lines or 0)
    if not is_dense:
        return together([job.build("profiles", render("counted"))])
    holes = {"first_code": first_code, "codes": codes, "classes": classes}
    with job.engine.dense_keys(codes * classes):
        slots = job.build(
            "profile_slots", render("in_array", is_small=is_small(baskets.packed), **holes)
        )
    return render("from_array", slots=slots, **holes)
