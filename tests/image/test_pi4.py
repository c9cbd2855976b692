"""The Pi's image, as far as it can be tried with no Pi."""
import os
import re
import subprocess
import sys
import time
import zlib
from pathlib import Path

from tests.commands.harness import GREEN, Case
from tests.commands.server import exhibit
from tests.image.computer import PCI_MACHINE, Computer, output

BASIC_DATA, ESP = "EBD0A0A2-B9E5-4433-87C0-68B6B72699C7", "C12A7328-F81F-11D2-BA4B-00A0C93EC93B"
VIRT = ["qemu-system-aarch64", "-machine", "virt", "-cpu", "cortex-a72",
        "-bios", "/usr/lib/u-boot/qemu_arm64/u-boot.bin",
        "-device", "virtio-gpu-pci,xres=400,yres=300", *PCI_MACHINE]
TREE, CARD_SLOT = "bcm2711-rpi-4-b.dtb", "/emmc2bus/mmc@7e340000"


def pi_machine():
    """It starts where the firmware ends. Left to itself, it has the card on the Wi-Fi's bus."""
    root = Path(os.environ["QEMU_ROOT"])
    libraries = next(root.glob("usr/lib/*-linux-gnu"))
    return ["env", f"QEMU_MODULE_DIR={libraries}/qemu", next(libraries.glob("ld-linux*")),
            "--library-path", libraries, root / "usr/bin/qemu-system-aarch64",
            "-machine", "raspi4b", "-accel", "tcg,thread=single", "-kernel", "u-boot.bin",
            "-dtb", TREE, "-device", "sd-card,drive=card,bus=/generic-sdhci/sd-bus",
            "-serial", "null"]


def hide_what_qemu_lacks():
    """The screen, the GPU and the card's power switches. Its watchdog bites at once."""
    on_the_chip = re.findall(r"\S+@7ef0\w+|(?:hvs|pixelvalve|txp|watchdog)@\w+",
                             output("fdtget", "--list", TREE, "/soc", text=True))
    for node in "/gpu", "/scb/gpu@7ec00000", *(f"/soc/{name}" for name in on_the_chip):
        output("fdtput", "--type=s", TREE, node, "status", "disabled")
    output("fdtput", "--delete", TREE, CARD_SLOT, "vmmc-supply", "vqmmc-supply")


class Pi4(Case):
    def setUp(self):
        super().setUp()
        self.pi = Computer(self, "pi4", VIRT)

    def read(self, name):
        return self.pi.on_card("mtype", f"::{name}")

    def test_the_first_partition_has_what_the_firmware_looks_for(self):
        self.assertEqual([one["type"] for one in self.pi.partitions()[:2]], [BASIC_DATA, ESP])
        self.assertTrue(self.read("start4.elf").startswith(b"\x7fELF"))
        self.assertTrue(self.read("fixup4.dat"))
        config = dict(line.split("=") for line in self.read("config.txt").decode().splitlines())
        self.assertEqual(config["arm_64bit"], "1")
        self.assertIn(b"\0uboot.env\0", self.read(config["kernel"]))
        settings = self.read("uboot.env")
        self.assertEqual(int.from_bytes(settings[:4], "little"), zlib.crc32(settings[4:]))

    def test_the_device_tree_has_the_gpu_the_screen_the_card_and_the_watchdog_on(self):
        Path("tree").write_bytes(self.read(TREE))
        self.assertIn(b"raspberrypi,4-model-b", output("fdtget", "tree", "/", "compatible"))
        for node in ("/gpu", "/soc/hdmi@7ef00700", "/scb/gpu@7ec00000",
                     CARD_SLOT, "/soc/watchdog@7e100000"):
            self.assertTrue(output("fdtget", "tree", node, "compatible"))
            self.assertEqual(output("fdtget", "-d", "okay", "tree", node, "status"), b"okay\n")

    def has_published(self):
        """With no screen and no network, only the card can tell."""
        data = f"card.img?offset={512 * self.pi.partitions()[-1]['start']}"
        return GREEN.encode() in subprocess.run(
            ["/sbin/debugfs", "-c", "-R", "cat /lib/vitrine-serve/live/scene.ini", data],
            capture_output=True).stdout

    def test_on_a_model_of_the_pi_it_boots_from_u_boot_and_publishes_the_exhibit(self):
        pi = self.pi
        pi.hardware = pi_machine()
        pi.on_card("mcopy", "::u-boot.bin", f"::{TREE}", ".")
        hide_what_qemu_lacks()
        pi.put("exhibit.zip", exhibit(GREEN))
        pi.switch_on()
        pi.until(self.has_published, patience=1800, pause=6)
        self.assertRegex(Path("console").read_text(errors="replace"), r"Out: +serial\n",
                         "U-Boot has missed its settings, and writes on the screen")

    def test_on_a_machine_with_a_screen_it_boots_from_grub_to_the_exhibit(self):
        self.pi.put("exhibit.zip", exhibit(GREEN))
        self.pi.switch_on()
        self.pi.shows(GREEN)
        print(f"first boot {time.monotonic() - self.pi.started_at:.0f} s", file=sys.stderr)
