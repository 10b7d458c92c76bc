"""Drive a report in headless Chromium, as its reader would."""

import base64
import contextlib
import json
import os
import shutil

from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait

CHROMIUM, DRIVER = shutil.which("chromium"), shutil.which("chromedriver")
FLAGS = (
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run"),
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
    "--disable-smooth-scrolling",
)
IS_SETTLED = "return !document.querySelector('main') || document.body.ariaBusy === 'false'"
PHONE = {"width": 390, "height": 844, "deviceScaleFactor": 1, "mobile": True}
A4 = {"paperWidth": 8.27, "paperHeight": 11.69}


def start(width=1360, height=1000):
    if not (CHROMIUM and DRIVER):
        raise FileNotFoundError("chromium and chromedriver must be on the PATH")
    options = webdriver.ChromeOptions()
    options.binary_location = CHROMIUM
    for flag in (*FLAGS, *["--no-sandbox"] * (os.geteuid() == 0)):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    # With the driver's path given, Selenium downloads nothing.
    driver = webdriver.Chrome(options, webdriver.ChromeService(DRIVER))
    driver.set_window_size(width, height)
    return driver


@contextlib.contextmanager
def as_phone(driver):
    """Pages that are opened within have a narrow screen, and touch."""
    driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", PHONE)
    driver.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": True})
    try:
        yield
    finally:
        driver.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": False})
        driver.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})


class Page:
    def __init__(self, driver, path, view=""):
        """`view` is the part of the address after #."""
        self.driver = driver
        driver.get("about:blank")  # or a change of view alone would not load the file again
        self.requests()
        self.complaints()
        driver.get(path.resolve().as_uri() + (view and f"#{view}"))
        self.settle()

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def until(self, condition):
        return WebDriverWait(self.driver, 20, 0.03).until(lambda _: condition())

    def settle(self):
        self.until(lambda: self.run(IS_SETTLED))

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def each(self, selector, expression):
        """A JavaScript expression's value for each matching element, `e`."""
        script = f"return [...document.querySelectorAll(arguments[0])].map(e => {expression})"
        return self.run(script, selector)

    def texts(self, selector):
        return self.each(selector, "e.textContent")

    def text(self, selector):
        [text] = self.texts(selector)
        return text

    def boxes(self, selector):
        return self.each(selector, "e.getBoundingClientRect().toJSON()")

    def click(self, selector):
        self.find(selector).click()

    def type(self, field, text):
        self.find(f"[name={field}]").send_keys(text)
        self.settle()

    def search(self, text):
        """Type it, and close the suggestions."""
        self.type("search", text + Keys.ENTER)

    def choose(self, field, value):
        options = Select(self.find(f"[name={field}]")).options
        place = [option.get_attribute("value") for option in options].index(value)
        self.type(field, Keys.HOME + Keys.DOWN * place)

    def press(self, key, holding=None):
        keys = self.actions()
        if holding:
            keys.key_down(holding).send_keys(key).key_up(holding).perform()
        else:
            keys.send_keys(key).perform()

    def column(self, heading):
        place = self.texts("#rules > thead span").index(heading) + 1
        return self.texts(f"[data-rule] td:nth-child({place})")

    def visible_ids(self):
        return self.each("[data-rule]", "+e.dataset.rule")

    def rule_ids(self):
        """The table's rules, from this page of it to the last."""
        return self.run(
            """
            const ids = [], next = document.getElementById("next");
            for (;; next.click()) {
              document.querySelectorAll("[data-rule]").forEach(row => ids.push(+row.dataset.rule));
              if (next.disabled) return ids;
            }
            """
        )

    def detail_id(self):
        return int(self.find("#detail").get_attribute("data-detail"))

    def network_items(self):
        return self.each("#network .node", "e.ariaLabel")

    def label_of(self, item):
        """The first line of an item's name in the network."""
        return self.all("#network .node text:first-of-type")[self.network_items().index(item)]

    def middle_of(self, element):
        """Scroll to an element, and return where its middle is on the screen."""
        return self.run(
            """
            arguments[0].scrollIntoView({block: "center"});
            const {x, y, width, height} = arguments[0].getBoundingClientRect();
            return {x: Math.round(x + width / 2), y: Math.round(y + height / 2)};
            """,
            element,
        )

    def point_at(self, element):
        """Mouse actions that start over an element, whatever else may cover it."""
        actions = self.actions()
        actions.w3c_actions.pointer_action.move_to_location(**self.middle_of(element))
        actions.w3c_actions.key_action.pause()
        return actions

    def tap(self, element):
        self._touch([self.middle_of(element)])

    def swipe(self, element, right, down):
        x, y = self.middle_of(element).values()
        self._touch([{"x": x + right * step / 5, "y": y + down * step / 5} for step in range(6)])

    def _touch(self, path):
        kinds = ["touchStart", *["touchMove"] * (len(path) - 1)]
        events = [(kind, [point]) for kind, point in zip(kinds, path, strict=True)]
        for kind, points in [*events, ("touchEnd", [])]:
            event = {"type": kind, "touchPoints": points}
            self.driver.execute_cdp_cmd("Input.dispatchTouchEvent", event)

    def actions(self):
        return ActionChains(self.driver, duration=0)

    def print_to(self, path):
        path.write_bytes(
            base64.b64decode(self.driver.execute_cdp_cmd("Page.printToPDF", A4)["data"])
        )
        return path

    def requests(self):
        """The addresses that the browser has asked for since the last call, less inline data."""
        events = (json.loads(e["message"])["message"] for e in self.driver.get_log("performance"))
        asked = (event for event in events if event["method"] == "Network.requestWillBeSent")
        addresses = (event["params"]["request"]["url"] for event in asked)
        return [address for address in addresses if not address.startswith("data:")]

    def complaints(self):
        """The console's errors since the last call, which include whatever the policy blocked."""
        entries = self.driver.get_log("browser")
        return [entry["message"] for entry in entries if entry["level"] == "SEVERE"]
