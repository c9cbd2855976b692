"""The curator's four jobs, with no file edited by hand. SCAN may name a capture to use."""
import os
import shutil
from pathlib import Path

from selenium.webdriver import Keys

from tests.commands.harness import PLAIN, RED, WALL, Case, Kiosk, make_samples, wait_for
from tests.commands.server import Server
from tests.page.browser import SCREENSHOTS, Browser

FIND_HEADING = "return document.getElementById('heading')?.innerText"
HOTSPOTS = [((0.5, 0.38), "The face", "Le visage"), ((0.5, 0.47), "The hnad", "La main"),
            ((0.51, 0.56), "<b>Oak</b> & gilt", "Chêne doré")]


class Curator(Case):
    program = PLAIN

    def live(self):
        return Path("store/live/scene.ini").read_text()

    def publish(self):
        self.page.press("Publish")
        self.page.see("Published. Visitors see it now.")

    def claim(self):
        self.page.open(f"{self.server.url}#code={self.server.code()}")
        self.page.type("New password", "correct horse")
        self.page.inspect("claim")
        self.page.keys(Keys.ENTER)
        self.page.see("Drop in a capture")
        self.page.inspect("empty")

    def put_an_exhibit_up(self):
        page = self.page
        make_samples("globe", 20000, "scan.ply")
        page.choose("Choose files", os.environ.get("SCAN", "scan.ply"))
        framed = page.preview()
        page.inspect("object")
        page.touch((0.3, 0.3), (0.35, 0.3), (0.4, 0.3), (0.4, 0.3))
        self.assertNotEqual(page.preview(), framed)
        page.press("Use this view")
        page.see("This is now the home view.")
        page.press("Words")
        page.press("Add a language")
        page.type("Language", "French" + Keys.ENTER)
        page.type("Title in English", "Saint Peter")
        page.type("Title in French", "Saint Pierre" + Keys.ENTER)
        page.press("Hotspots")
        for number, (point, english, french) in enumerate(HOTSPOTS, 1):
            page.press("Add a hotspot")
            page.preview()
            page.touch(point)
            page.until(lambda: page.run("return document.querySelectorAll('.sections > li').length")
                       == number, "new hotspot")
            page.type("Title in English", english)
            page.type("Title in French", french)
            page.type("Text in English", "Carved in oak, about 1480.")
            page.see(f"“{english}” has no translation into French")
            page.type("Text in French", "Sculpté dans le chêne, vers 1480.")
        page.see("Draft saved")
        page.preview()
        page.inspect("hotspots")
        self.assertEqual(self.kiosk.middle(), RED, "the public has seen the draft")
        self.publish()
        wait_for(lambda: "language:fr" in self.controls())
        self.kiosk.settled()
        self.assertEqual(sum(name.startswith("hotspot:") for name in self.controls()), 3)
        self.kiosk.ask("screenshot", SCREENSHOTS / f"{page.name}-kiosk.png")
        for _, english, french in HOTSPOTS:
            self.assertIn(english, self.live())
            self.assertIn(french, self.live())
            self.assertIn(english, page.text())

    def controls(self):
        return {control["name"]: control for control in self.kiosk.status()["controls"]}

    def mend_a_typo(self):
        page, before = self.page, self.live()
        page.press("The hnad")
        page.type("Title in English", "The hand" + Keys.ENTER)
        page.see("Draft saved")
        page.press("Undo")
        page.see("The hnad")
        page.press("Redo")
        page.see("The hand")
        self.publish()
        self.assertEqual(self.live(), before.replace("hnad", "hand"))

    def replace_the_capture(self):
        page, before = self.page, self.live()
        Path("shard.obj").write_text("v 9 0 0\nv 10 0 0\nv 9 1 0\nf 1 2 3\n")
        page.press("Object")
        page.choose("Replace it", "shard.obj")
        page.see("The capture has been replaced.")
        page.press("Hotspots")
        page.see("Off the object")
        page.inspect("adrift")
        page.press("Undo")
        page.press("Object")
        shutil.copy(scan := Path(os.environ.get("SCAN", "scan.ply")), "better" + scan.suffix)
        page.choose("Replace it", "better" + scan.suffix)
        page.see("The capture has been replaced.")
        self.publish()
        self.assertEqual(self.live(), before.replace(scan.name, f"dropped/better{scan.suffix}"))
        page.press("History")
        page.press("Put back revision 2")
        page.see("Revision 2 is on show again.")
        page.inspect("history")
        self.assertEqual(self.live(), before)

    def see_who_used_it(self):
        page = self.page
        self.kiosk.settled()
        marker = next(one for name, one in self.controls().items() if name.startswith("hotspot:"))
        self.kiosk.ask("tap", marker["x"] + marker["width"] // 2,
                       marker["y"] + marker["height"] // 2)
        self.kiosk.settled()
        self.kiosk.ask("key", "esc")
        page.press("Status")
        page.see("Showing the exhibit")
        page.until(lambda: page.run("return document.querySelector('.screen img')?.naturalWidth"),
                   "screenshot")
        page.until(lambda: page.run("return document.querySelector('.ranking li')"), "usage")
        page.inspect("status")
        page.press("Download CSV")
        self.assertIn(",hotspot,", wait_for(lambda: list(Path().glob("*.csv")))[0].read_text())
        page.press("Put it to sleep")
        page.see("Asleep")
        self.assertEqual(self.kiosk.status()["state"], "asleep")
        page.press("Wake the screen")
        page.see("Showing the exhibit")

    def look_at_the_rest(self):
        page = self.page
        page.press("Exhibit")
        for panel in ("Decals", "Words", "Theme", "Sound", "Tour", "Collection", "Hours"):
            page.press(panel)
            page.until(lambda: page.run(FIND_HEADING) == panel, panel)
            page.inspect(panel.lower())
        page.press("Settings")
        page.press("Download the key file")
        wait_for(lambda: list(Path().glob("vitrine-*.key")))
        page.inspect("settings")
        page.press("Log out")
        page.type("Password", "wrong horse" + Keys.ENTER)
        page.see("That is not the password.")
        page.type("Password", "correct horse" + Keys.ENTER)
        page.find("Status")

    def work(self, *device):
        Path("first.ini").write_text(WALL.format(RED))
        self.kiosk = Kiosk(self, "first.ini", "--size=960x540", "--state=state",
                           "--published=store/live/scene.ini")
        self.server = Server(self, has_token=False)
        self.page = Browser(self, *device)
        self.claim()
        self.put_an_exhibit_up()
        self.mend_a_typo()
        self.replace_the_capture()
        self.see_who_used_it()
        self.look_at_the_rest()

    def test_on_a_laptop(self):
        self.work("laptop", 1366, 768, False)

    def test_on_a_phone(self):
        self.work("phone", 390, 844, True)
