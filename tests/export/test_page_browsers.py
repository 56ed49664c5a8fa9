"""The main flows and the offline site in Firefox and WebKit, through WebDriver."""

import os
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.export.browser import IS_IDLE, installed, serving, small_tree
from treegen.export.formats import export_site

pytestmark = pytest.mark.slow


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = installed("firefox-esr", "firefox")
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(installed("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    """WebKitGTK has no headless mode, so it gets a display of its own."""
    program, command = installed("WebKitWebDriver"), [installed("Xvfb"), "-displayfd", "1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            environment = {**os.environ, "DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(program, env=environment)
            with webdriver.WebKitGTK(service=service) as driver:
                yield driver
        finally:
            screen.terminate()


class Player:
    def __init__(self, driver):
        self.driver = driver

    def waits_for(self, condition):
        wait = WebDriverWait(self.driver, 20, poll_frequency=0.02)
        wait.until(lambda driver: driver.execute_script(f"return {condition}"), condition)

    def sees(self, selector, text):
        self.waits_for(f"document.querySelector('{selector}').textContent.includes('{text}')")

    def types(self, keys):
        webdriver.ActionChains(self.driver).send_keys(keys).perform()
        self.waits_for(IS_IDLE)

    def clicks(self, *ids):
        for each in ids:
            self.driver.find_element(By.ID, each).click()
            self.waits_for(IS_IDLE)


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # inside selenium
@pytest.mark.parametrize("browser", [firefox, webkit])
def test_the_main_flows_work_offline(browser, tmp_path):
    export_site([small_tree(), small_tree("hard")], tmp_path)
    with browser() as driver:
        player = Player(driver)
        with serving(tmp_path) as address:
            driver.get(address)
            player.waits_for("navigator.serviceWorker.controller !== null")
            player.types("tarsebbbbb")
        # The server has gone. Firefox's `refresh` would go round the service worker.
        driver.get("about:blank")
        driver.get(address)
        driver.execute_script(
            "localStorage.errors = ''; window.onerror = (text) => localStorage.errors += text"
        )
        player.sees("#solve-advice", "whatever the word")
        player.clicks("solve-restart", "undo")
        player.types("bumpybggggjumpyggggg")
        player.sees("#solve-advice", "Solved in 3")
        player.clicks("solve-review")
        player.sees("#review-report", "It left 2 listed answers")

        player.clicks("tab-play", "mode-hard")
        player.types(f"tarse{webdriver.Keys.ENTER}")
        player.clicks("play-hint")
        player.sees("#hint", "Wins by row")

        player.clicks("tab-explore", "explore-tile-1")
        player.sees("#explore-branches", "Your colours")
        assert driver.execute_script("return localStorage.errors") == ""
