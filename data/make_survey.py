"""Write survey.csv: invented answers, in which job and schooling drive income."""

import csv
import random
from pathlib import Path

# For each job: its sector, the schooling that it takes, and the chance of a high income.
JOBS = {
    "engineer": ("industry", ["degree", "degree", "college"], 0.7),
    "machinist": ("industry", ["school", "college"], 0.1),
    "doctor": ("health", ["degree"], 0.95),
    "nurse": ("health", ["college", "degree"], 0.15),
    "manager": ("trade", ["school", "college", "degree"], 0.5),
    "cashier": ("trade", ["school"], 0.01),
}
REGIONS = {"Ashby": "north", "Brook": "north", "Cliff": "south", "Dale": "south"}


def person(rng: random.Random, number: int) -> dict[str, object]:
    job = rng.choices(list(JOBS), weights=[3, 4, 1, 3, 3, 5])[0]
    sector, schooling, chance = JOBS[job]
    age, town = rng.randint(20, 64), rng.choice(list(REGIONS))
    education, hours = rng.choice(schooling), rng.choices(["full", "part"], [4, 1])[0]
    chance *= (0.2 if hours == "part" else 1) * (0.4 if age < 30 else 1)
    chance *= 1.8 if job == "manager" and education == "degree" else 1
    return {
        "id": number,
        "age": age,
        "education": education,
        "job": job,
        "sector": sector,
        "hours": hours,
        "town": town,
        "region": REGIONS[town],
        "citizen": rng.choices(["yes", "no"], [19, 1])[0],
        "car": rng.choices(["yes", "no"], [4, 1])[0],
        "income": "high" if rng.random() < chance else "low",
    }


if __name__ == "__main__":
    seeded = random.Random(1)
    people = [person(seeded, number) for number in range(1, 1001)]
    with (Path(__file__).parent / "survey.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, list(people[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(people)
