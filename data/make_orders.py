"""Write the CSV files of a grocer: invented grocery orders with planted associations.

Run `python data/make_orders.py`. The seed is fixed, so the files come out the same each time.
"""

import csv
import random
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path

ORDERS = 2000
STORES = {"Harbour": 3, "Hillside": 3, "Old Town": 2, "Station": 2}  # with their share of trade

# category -> product -> (price, popularity)
CATALOGUE = {
    "Bakery": {
        "Bread": (2.40, 14), "Baguette": (1.60, 5), "Croissant": (1.20, 5),
        "Burger buns": (1.90, 2), "Tortillas": (2.10, 2),
    },
    "Dairy": {
        "Milk": (1.15, 18), "Butter": (2.60, 6), "Cheddar": (3.80, 7), "Yogurt": (0.95, 8),
        "Eggs": (2.90, 10), "Parmesan": (4.50, 2),
    },
    "Produce": {
        "Bananas": (1.30, 13), "Apples": (2.20, 9), "Tomatoes": (2.00, 8), "Onions": (1.10, 7),
        "Avocado": (1.40, 3), "Limes": (0.90, 2), "Lemons": (0.90, 3), "Lettuce": (1.00, 4),
    },
    "Meat and fish": {
        "Chicken": (6.50, 7), "Minced beef": (5.20, 4), "Ham": (2.80, 5), "Bacon": (3.30, 3),
        "Salmon": (7.90, 3),
    },
    "Pantry": {
        "Pasta": (1.25, 4), "Tomato sauce": (1.85, 3), "Rice": (2.30, 5), "Flour": (1.20, 2),
        "Sugar": (1.35, 3), "Olive oil": (6.90, 2), "Jam": (2.70, 2),
    },
    "Breakfast": {"Cereal": (3.40, 4), "Oats": (1.70, 3), "Honey": (4.20, 2)},
    "Snacks": {
        "Nachos": (1.95, 3), "Salsa": (2.25, 1), "Chocolate": (1.80, 7), "Biscuits": (1.50, 5),
    },
    "Drinks": {
        "Coffee": (5.60, 7), "Tea": (2.90, 5), "Orange juice": (2.50, 6),
        "Cola 330 ml": (0.85, 3), "Cola 1.5 l": (1.95, 3),
    },
    "Alcohol": {"Beer": (5.40, 5), "Red wine": (8.50, 3), "White wine": (7.80, 2)},
    "Household": {
        "Dish soap": (1.75, 3), "Paper towels": (2.95, 4),
        "Candle red": (1.50, 1), "Candle white": (1.50, 1), "Candle green": (1.50, 1),
    },
}  # fmt: skip

DEPARTMENTS = {
    "Fresh food": ["Bakery", "Dairy", "Produce", "Meat and fish"],
    "Packaged food": ["Pantry", "Breakfast", "Snacks"],
    "Beverages": ["Drinks", "Alcohol"],
    "Non-food": ["Household"],
}

# An order that holds all of the first products gains the second with this chance.
HABITS = [
    (["Pasta"], "Tomato sauce", 0.60),
    (["Pasta", "Tomato sauce"], "Parmesan", 0.65),
    (["Nachos"], "Salsa", 0.70),
    (["Nachos", "Avocado"], "Limes", 0.85),
    (["Burger buns"], "Minced beef", 0.70),
    (["Cereal"], "Milk", 0.70),
    (["Bread"], "Butter", 0.30),
    (["Flour"], "Sugar", 0.50),
    (["Flour", "Sugar"], "Eggs", 0.80),
    (["Tea"], "Biscuits", 0.40),
    (["Candle red"], "Candle white", 0.65),
    (["Candle green"], "Candle red", 0.60),
]
LOCAL_HABITS = {"Station": [(["Coffee"], "Croissant", 0.80)]}

PRODUCTS = {
    product: (f"{100 * shelf + slot:04}", category, price, popularity)
    for shelf, (category, products) in enumerate(CATALOGUE.items(), 1)
    for slot, (product, (price, popularity)) in enumerate(products.items(), 1)
}


def shopping(chance: random.Random, store: str) -> dict[str, int]:
    """An ordinary order, as product -> quantity."""
    weights = [popularity for *_, popularity in PRODUCTS.values()]
    picked = chance.choices(
        list(PRODUCTS), weights, k=chance.choice([1, 2, 2, 3, 3, 3, 4, 4, 5, 6])
    )
    for cause, effect, likelihood in HABITS + LOCAL_HABITS.get(store, []):
        if set(cause) <= set(picked) and chance.random() < likelihood:
            picked.append(effect)
    return {product: chance.choice([1, 1, 1, 1, 2, 2, 3]) for product in dict.fromkeys(picked)}


def order(chance: random.Random, number: int, store: str) -> dict[str, int]:
    if number % 400 == 150:  # wholesale
        products = chance.sample(list(PRODUCTS), chance.randint(32, 40))
        return {product: 6 * chance.randint(2, 8) for product in products}
    if number % 80 == 40:  # a return
        return {chance.choice(list(PRODUCTS)): -1}
    return shopping(chance, store)


def order_lines() -> Iterator[list[object]]:
    chance = random.Random(1994)
    yield ["order_id", "ordered_on", "store", "sku", "product", "category", "quantity", "price"]
    for number in range(ORDERS):
        day = date(2025, 1, 1) + timedelta(days=number * 181 // ORDERS)
        [store] = chance.choices(list(STORES), list(STORES.values()))
        for product, quantity in order(chance, number, store).items():
            sku, category, price, _ = PRODUCTS[product]
            yield [number + 1, day, store, sku, product, category, quantity, f"{price:.2f}"]


def taxonomy() -> Iterator[list[object]]:
    yield ["child", "parent"]
    yield from ([product, category] for product, (_, category, *_) in PRODUCTS.items())
    for department, categories in DEPARTMENTS.items():
        yield from ([category, department] for category in categories)


def bare_lines() -> Iterator[list[object]]:
    """The lines as a till keeps them, without what the table of products says."""
    return ([*line[:4], line[6]] for line in order_lines())


def products() -> Iterator[list[object]]:
    yield ["sku", "product", "category", "department", "price"]
    for product, (sku, category, price, _) in PRODUCTS.items():
        [department] = (name for name, held in DEPARTMENTS.items() if category in held)
        yield [sku, product, category, department, f"{price:.2f}"]


if __name__ == "__main__":
    files = {
        "orders": order_lines,
        "categories": taxonomy,
        "lines": bare_lines,
        "products": products,
    }
    for name, rows in files.items():
        with (
            Path(__file__).with_name(f"{name}.csv").open("w", encoding="utf-8", newline="") as file
        ):
            csv.writer(file, lineterminator="\n").writerows(rows())
