"""Drive a report in headless Chromium, as its reader would."""

import json
import os
import shutil

from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait

CHROMIUM, DRIVER = shutil.which("chromium"), shutil.which("chromedriver")
FLAGS = (
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run"),
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
)
IS_SETTLED = "return !document.querySelector('main') || document.body.ariaBusy === 'false'"


def start(width=1360, height=1400):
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


class Page:
    def __init__(self, driver, path):
        self.driver = driver
        self.requests()
        self.complaints()
        driver.get(path.resolve().as_uri())
        self.settle()

    def settle(self):
        WebDriverWait(self.driver, 60, 0.03).until(lambda driver: driver.execute_script(IS_SETTLED))

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)"
        return self.driver.execute_script(script, selector)

    def text(self, selector):
        [text] = self.texts(selector)
        return text

    def click(self, selector):
        self.find(selector).click()
        self.settle()

    def type(self, field, text):
        self.find(f"[name={field}]").send_keys(text)
        self.settle()

    def choose(self, field, text):
        place = self.texts(f"[name={field}] option").index(text)
        self.type(field, Keys.HOME + Keys.DOWN * place)

    def sort_by(self, heading):
        self.all("#rules th button")[self.texts("#rules th").index(heading)].click()
        self.settle()

    def column(self, heading):
        return self.texts(f"#rules td:nth-child({self.texts('#rules th').index(heading) + 1})")

    def rule_ids(self):
        """The table's rules, from this page of it to the last."""
        return self.driver.execute_script(
            """
            const ids = [], next = document.getElementById("next");
            for (;; next.click()) {
              document.querySelectorAll("[data-rule]").forEach(row => ids.push(+row.dataset.rule));
              if (next.disabled) return ids;
            }
            """
        )

    def dots(self, chart):
        trace = "first-child" if chart == "scatter" else "last-child"
        return self.all(f"#{chart} .scatterlayer .trace:{trace} .point")

    def hover(self, dot):
        """The lines of the tooltip over a chart's dot."""
        self.mouse().move_to_element(dot).pause(0.15).move_by_offset(1, 0).perform()
        return WebDriverWait(self.driver, 10, 0.03).until(lambda _: self.texts(".hovertext .line"))

    def click_dot(self, dot):
        self.hover(dot)
        self.mouse().click().pause(0.05).perform()
        self.settle()

    def mouse(self):
        return ActionChains(self.driver, duration=0)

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
