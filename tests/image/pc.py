"""What the tests of the PC's image share."""
import os
import sys
import time

from selenium.webdriver import Keys

from tests.commands.harness import GREEN, Case
from tests.commands.server import exhibit
from tests.image.computer import IMAGES, Computer
from tests.page.browser import Browser

BUNDLE, PIECES = IMAGES / "vitrine-pc.raucb", IMAGES / "pc"


class PcCase(Case):
    def setUp(self):
        super().setUp()
        self.pc = Computer(self)
        self.page = self.pc.page

    def report(self, words):
        print(f"{self.id().rpartition('.')[2]}: {words}", file=sys.stderr, flush=True)

    def prepare_the_card(self):
        self.pc.put("exhibit.zip", exhibit(GREEN))
        self.pc.put("vitrine.txt", f"ssh_key = {self.pc.ssh_key()}".encode())

    def start_with_an_exhibit(self):
        self.prepare_the_card()
        self.pc.switch_on()
        self.pc.shows(GREEN)
        self.seconds_to_show = time.monotonic() - self.pc.started_at
        self.page.token = self.pc.run("vitrine serve /var/lib/vitrine-serve --new-token")

    def claim(self, part=""):
        browser = Browser(self, "image", 1366, 768, False, patience=600)
        browser.open(f"http://127.0.0.1:{self.page.port}/#{part}")
        browser.type("Code", self.pc.until(self.pc.code_on_screen))
        browser.type("New password", "correct horse" + Keys.ENTER)
        browser.find("Settings")
        return browser

    def assert_all_is_well(self):
        self.assertEqual(self.pc.run("grep -s . /run/vitrine-system/troubles; "
                                     "systemctl --failed --no-legend"), "")

    def update(self, bundle, status=200):
        with open(bundle, "rb") as body:
            return self.page.ask("PUT", "/api/system/update", body, status,
                                 headers={"Content-Length": os.path.getsize(bundle)})

    def await_restart(self, slot):
        self.pc.until(lambda: f"rauc.slot={slot}" in self.pc.ssh("cat /proc/cmdline").stdout)

    def await_the_end_of_a_trial(self):
        self.pc.until(lambda: self.page.is_up() and not self.page.get("/api/system")["on_trial"])
