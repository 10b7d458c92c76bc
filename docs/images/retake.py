"""Retake the pictures in this folder, from reports on data/orders.csv.

Run `python -m docs.images.retake` in the checkout. It needs selenium, Pillow and Chromium.
"""

import io
import tempfile
from pathlib import Path

from PIL import Image

import armine_sql
from tests.report import browser

HERE = Path(__file__).parent
ORDERS = HERE.parent.parent / "data" / "orders.csv"
CLEANED = {
    "tid": "order_id",
    "item": "sku",
    "label": "product",
    "filter": "quantity > 0",
    "max_basket": 24,
}


def open_report(driver, folder, **options):
    with armine_sql.mine(ORDERS, **CLEANED, **options) as result:
        return browser.Page(driver, result.report(Path(folder, "rules.html")).path)


def save(element, name):
    picture = Image.open(io.BytesIO(element.screenshot_as_png)).convert("RGB")
    picture.quantize(256, Image.Quantize.MAXCOVERAGE).save(HERE / name, optimize=True)


def main():
    with browser.start(1240, 2400) as driver, tempfile.TemporaryDirectory() as folder:
        page = open_report(driver, folder, minsup="0.5%")
        save(page.find("body"), "report.png")
        save(page.find("#charts"), "charts.png")

        page = open_report(driver, folder, minsup="1%", by="store", value="quantity * price")
        page.choose("segment", "Station")
        save(page.find("#listing"), "station.png")


if __name__ == "__main__":
    main()
