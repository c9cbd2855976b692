"""Good, broken and unsigned updates of the PC."""
import os
import subprocess
from pathlib import Path

from tests.commands.harness import BLUE, GREEN, ROOT
from tests.commands.server import exhibit
from tests.image.computer import output
from tests.image.pc import BUNDLE, PIECES, PcCase
from tests.vm.stick import Stick


def bundle(root, key, version):
    output(ROOT / "image/make-bundle", "pc", root, key, version, f"{version}.raucb")
    return f"{version}.raucb"


class Updates(PcCase):
    def setUp(self):
        super().setUp()
        Path("junk").write_bytes(os.urandom(1 << 20))
        self.start_with_an_exhibit()

    def test_a_good_update_stays_a_broken_one_goes_back_and_a_strangers_is_refused(self):
        pc, page, key = self.pc, self.page, os.environ["KEY"]
        page.ask("PUT", "/api/exhibit", exhibit(BLUE))
        page.ask("POST", "/api/system", {"time_zone": "Asia/Tokyo"})
        output("openssl", *"req -x509 -newkey rsa:2048 -nodes -subj /CN=other -keyout other.key "
               "-out other.pem -batch".split(), stderr=subprocess.DEVNULL)

        for refused in "junk", bundle("junk", "other", "strangers"):
            self.assertIn("signed", self.update(refused, 422)["error"])

        browser = self.claim("settings")
        browser.choose("Choose an update", BUNDLE)
        browser.see("Installing.")
        browser.run("document.querySelector('progress').scrollIntoView({ block: 'center' })")
        browser.inspect("update")
        browser.see("The update is installed")
        browser.open("about:blank")
        self.await_restart("B")
        self.await_the_end_of_a_trial()
        pc.shows(BLUE)
        self.assertEqual(pc.run("date +%Z"), "JST")

        os.makedirs("blind/etc/systemd/system")
        os.symlink("/dev/null", "blind/etc/systemd/system/vitrine.service")
        output(ROOT / "image/pack-root", "pc", PIECES / "root.tar", f"{key}.pem", "blind",
               "blind.squashfs", "blind")
        self.update(bundle("blind.squashfs", key, "blind"))
        self.await_restart("A")
        self.await_restart("B")
        pc.shows(BLUE)
        pc.until(page.is_up)
        self.assertEqual(page.get("/api/system")["given_up"], "blind")

    def test_an_update_from_a_stick_that_cannot_boot_is_tried_once(self):
        pc, page, key = self.pc, self.page, os.environ["KEY"]
        boot = pc.run("cat /proc/sys/kernel/random/boot_id")
        Stick(pc, "stick", {"vitrine.key": page.get("/api/stick-key"), "new.raucb": Path(
            bundle("junk", key, "unbootable")).read_bytes()}).plug()
        pc.until(lambda: pc.ssh("cat /proc/sys/kernel/random/boot_id").stdout.strip()
                 not in ("", boot))
        pc.shows(GREEN)
        pc.until(lambda: "usage report is on" in pc.run("journalctl -b -u 'vitrine-stick*'"))
        self.assertEqual(page.get("/api/system")["given_up"], "unbootable")
