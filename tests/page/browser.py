"""Chromium, used by the names that a screen reader would give."""
import contextlib
import os
import shutil
from pathlib import Path

from selenium import webdriver
from selenium.common import exceptions
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.actions import interaction
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput

from tests.commands.harness import BUILD, wait_for

SCREENSHOTS = BUILD / "page"
FIND = """
const named = (e) => (e.getAttribute('aria-label') ?? e.labels?.[0]?.innerText ?? e.innerText);
return [...(document.querySelector('dialog[open]') ?? document).querySelectorAll(arguments[0])]
  .find((e) => e.checkVisibility() && e.getAttribute('aria-disabled') !== 'true'
    && named(e).split('\\n').some((line) => line.trim() === arguments[1]));
"""
NAMELESS = """
return [...document.querySelectorAll('a, button, input, select, textarea')]
  .filter((e) => !(e.ariaLabel || e.labels?.length || e.textContent.trim()))
  .map((e) => e.outerHTML);
"""
# The system's chooser cannot be driven, so its input is put where WebDriver can fill it.
CATCH_CHOOSER = """
HTMLInputElement.prototype.click = function () {
  this.id = 'chooser';
  this.addEventListener('change', () => this.remove());
  document.body.append(this);
};
"""


class Browser:
    def __init__(self, case, name, width, height, has_touch, patience=90):
        self.case, self.name, self.width, self.patience = case, name, width, patience
        self.pointer = interaction.POINTER_TOUCH if has_touch else interaction.POINTER_MOUSE
        options = webdriver.ChromeOptions()
        for flag in ("--headless=new", "--disable-gpu", "--disable-dev-shm-usage",
                     "--disable-background-networking", "--disable-component-update",
                     "--no-first-run", "--force-prefers-reduced-motion",
                     *(["--no-sandbox"] if os.geteuid() == 0 else [])):
            options.add_argument(flag)
        options.add_experimental_option("prefs", {"download.default_directory": os.getcwd()})
        options.add_experimental_option("mobileEmulation", {"deviceMetrics": {
            "width": width, "height": height, "pixelRatio": 1, "touch": has_touch,
            "mobile": has_touch}})
        options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
        self.driver = webdriver.Chrome(service=Service(shutil.which("chromedriver")),
                                       options=options)
        case.addCleanup(self.driver.quit)
        self.run = self.driver.execute_script

    def open(self, url):
        self.driver.get(url)

    def text(self):
        return self.run("return document.body.innerText")

    def until(self, condition, what):
        def holds():
            with contextlib.suppress(exceptions.StaleElementReferenceException,
                                     exceptions.ElementClickInterceptedException):
                return condition()
        try:
            return wait_for(holds, self.patience, 0.1)
        except AssertionError:
            self.save("failure")
            raise AssertionError(f"no {what} in:\n{self.text()}\n{self.errors()}") from None

    def see(self, words):
        self.until(lambda: words in self.text(), words)

    def find(self, name, kinds="a, button, summary, label"):
        return self.until(lambda: self.run(FIND, kinds, name), name)

    def press(self, name):
        def pressed():
            element = self.find(name)
            self.run("arguments[0].scrollIntoView({ block: 'end', inline: 'center' })", element)
            element.click()
            return True
        self.until(pressed, f"way to press {name}")

    def field(self, name):
        return self.find(name, "input, textarea")

    def type(self, name, text):
        self.field(name).send_keys(webdriver.Keys.CONTROL, "a")
        self.field(name).send_keys(text)

    def keys(self, *keys):
        self.driver.switch_to.active_element.send_keys(*keys)

    def choose(self, button, *paths):
        self.run(CATCH_CHOOSER)
        self.press(button)
        self.driver.find_element("id", "chooser").send_keys(
            "\n".join(str(Path(path).resolve()) for path in paths))

    def preview(self):
        """Its picture, once that has been at rest for a moment."""
        look = "return document.querySelector('#stage[aria-busy=false] img')?.src"
        seen = []

        def is_steady():
            seen.append(self.run(look))
            return len(seen) > 5 and len(set(seen[-5:])) == 1 and seen[-1]
        return self.until(is_steady, "preview")

    def touch(self, *points):
        """A tap on the preview, or a drag, in shares of it."""
        box = self.run("return document.getElementById('stage').getBoundingClientRect()")
        actions = ActionBuilder(self.driver, mouse=PointerInput(self.pointer, "pointer"))
        for i, (x, y) in enumerate(points):
            actions.pointer_action.move_to_location(box["x"] + x * box["width"],
                                                    box["y"] + y * box["height"])
            if i == 0:
                actions.pointer_action.pointer_down()
        actions.pointer_action.pointer_up()
        actions.perform()

    def errors(self):
        return [entry["message"] for entry in self.driver.get_log("browser")
                if entry["source"] != "network"]

    def save(self, step):
        SCREENSHOTS.mkdir(exist_ok=True)
        self.driver.save_screenshot(str(SCREENSHOTS / f"{self.name}-{step}.png"))

    def inspect(self, step):
        self.save(step)
        self.case.assertEqual(self.errors(), [])
        self.case.assertEqual(self.run(NAMELESS), [])
        self.case.assertLessEqual(self.run("return document.documentElement.scrollWidth"),
                                  self.width)
