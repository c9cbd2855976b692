"""The PC from a blank card to an exhibit at rest."""
import re
import tarfile
import time
from pathlib import Path

from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select

from tests.commands.harness import BLUE, GREEN, ROOT, WALL
from tests.commands.server import exhibit
from tests.image.computer import output
from tests.image.pc import PIECES, PcCase

CONSOLE_COLORS = 16


class Setup(PcCase):
    def palette_of_no_console(self):
        """The firmware's logo and vitrine's smooth letters have more colours than a console."""
        palette = self.pc.palette()
        self.assertFalse(1 < len(palette) <= CONSOLE_COLORS, "there is boot text or a cursor")
        return palette

    def test_an_exhibit_on_the_card_shows_with_no_input_and_no_network(self):
        self.pc.on_card("mmd", "::Exhibit")
        self.pc.put("Exhibit/scene.ini", WALL.format(GREEN).encode())
        for boot in "first", "later":
            self.pc.switch_on(has_network=False)
            self.pc.until(lambda: len(self.pc.palette()) > CONSOLE_COLORS)
            self.pc.until(lambda: self.palette_of_no_console() == {(0, 255, 0)})
            self.report(f"{boot} boot {time.monotonic() - self.pc.started_at:.0f} s")
        self.assertGreater(self.pc.partitions()[-1]["size"] * 512, 5.3e9)

    def start_blank(self):
        pc = self.pc
        pc.switch_on(has_network=False)
        pc.says("no network")
        pc.keep_screen("no-network")
        pc.plug_cable(True)
        code = pc.until(lambda: self.page.is_up() and pc.code_on_screen())
        pc.keep_screen("first-boot")
        return code

    def publish(self, browser):
        Path("exhibit.zip").write_bytes(exhibit(BLUE))
        browser.choose("Choose files", "exhibit.zip")
        browser.press("Publish")
        self.pc.shows(BLUE)
        browser.see("Published.")
        browser.preview()

    def change_settings(self, browser):
        browser.press("Settings")
        self.assertEqual(browser.field("Name").get_property("value"), "hall-2")
        self.assertNotIn("denied", self.pc.ssh("true").stderr, "SSH is on with no key")
        browser.type("Time zone", "Mars" + Keys.ENTER)
        browser.see("“Mars” is not a time zone")
        browser.press("For a technician")
        for name, text in {"Name": "hall-3", "Time zone": "Tokyo", "Wi-Fi network": "Musée",
                           "Wi-Fi password": " back\\slash", "Country": "jp",
                           "SSH keys that may log in as root": self.pc.ssh_key()}.items():
            browser.type(name, text)
        Select(browser.find("Picture", "select")).select_by_value("180")
        browser.press("Save the settings")
        browser.see("Saved.")
        browser.inspect("settings")
        self.assertEqual(self.pc.run("date +%Z"), "JST")
        self.pc.until(lambda: re.search(r'"rotate": ?180',
                                        self.pc.ssh("vitrine ctl status").stdout))
        browser.open("about:blank")

    def test_a_blank_one_is_claimed_set_up_and_reset(self):
        pc = self.pc
        pc.put("vitrine.txt", "name = Hall-2\r\n".encode("utf-16"))
        code = self.start_blank()
        browser = self.claim()
        self.publish(browser)
        self.change_settings(browser)

        pc.cut_power()
        pc.put("vitrine.txt", "name = Hall-2\r\nrotate = 45\r\n".encode("utf-16"))
        pc.put("reset-password.txt", b"")
        pc.switch_on()
        pc.says("Line 2", turned=180)
        pc.keep_screen("mistake")
        self.assertNotEqual(pc.until(pc.code_on_screen), code)
        pc.shows(BLUE)
        self.assertEqual(pc.run("hostname; LC_ALL=C.UTF-8 nmcli -s -e no -g 802-11-wireless.ssid,"
                                "802-11-wireless-security.psk connection show vitrine"
                                ).splitlines(), ["hall-3", "Musée", " back\\slash"])
        self.assertIn("country JP", pc.run("iw reg get"))
        self.assertEqual(pc.run("systemctl --failed --no-legend; pgrep getty; ls /boot/card"),
                         "vitrine.txt")
        self.assertEqual(pc.run("cat /sys/class/watchdog/watchdog0/state"), "active")

    def test_damaged_data_is_mended_or_made_anew(self):
        self.start_with_an_exhibit()
        self.page.ask("PUT", "/api/exhibit", exhibit(BLUE))
        data = self.pc.partitions()[-1]
        for sectors, color in (8, BLUE), (data["size"], GREEN):
            self.pc.run("sync")
            self.pc.cut_power()
            output("fallocate", "--punch-hole", f"--offset={512 * data['start']}",
                   f"--length={512 * sectors}", "card.img")
            self.pc.switch_on()
            self.pc.shows(color)
        self.pc.says("made anew")

    def test_ten_minutes_at_rest_write_nothing(self):
        self.start_with_an_exhibit()
        # The first boot's caches, and the journal of the file system, take a moment to settle.
        time.sleep(90)
        before = self.pc.bytes_written()
        time.sleep(600)
        self.assertGreater(before, 0)
        self.assertEqual(self.pc.bytes_written(), before)
        self.assertEqual(self.pc.color(), GREEN)

    def test_no_secret_and_nothing_of_the_builders_is_baked_in(self):
        mirror = re.escape(output(ROOT / "scripts/debian-mirror").strip().partition(b"//")[2])
        with tarfile.open(PIECES / "root.tar") as root:
            files = {one.name: root.extractfile(one).read() for one in root
                     if one.isfile() and one.name.startswith(("./etc/", "./var/", "./root/"))}
        self.assertEqual(files["./etc/machine-id"], b"")
        self.assertNotIn(b"$", files["./etc/shadow"])
        self.assertEqual([name for name, data in files.items()
                          if re.search(b"PRIVATE KEY-----\n|" + mirror, data)], [])
