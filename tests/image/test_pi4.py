"""The Pi's image, as far as it can be tried with no Pi. QEMU 7 has no model of one."""
import zlib
from pathlib import Path

from tests.commands.harness import GREEN, PLAIN, Case
from tests.commands.server import exhibit
from tests.image.computer import Computer, output

BASIC_DATA, ESP = "EBD0A0A2-B9E5-4433-87C0-68B6B72699C7", "C12A7328-F81F-11D2-BA4B-00A0C93EC93B"
VIRT = ["qemu-system-aarch64", "-machine", "virt", "-cpu", "cortex-a72",
        "-bios", "/usr/lib/u-boot/qemu_arm64/u-boot.bin",
        "-device", "virtio-gpu-pci,xres=400,yres=300"]


class Pi4(Case):
    program = PLAIN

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
        Path("tree").write_bytes(self.read("bcm2711-rpi-4-b.dtb"))
        self.assertIn(b"raspberrypi,4-model-b", output("fdtget", "tree", "/", "compatible"))
        for node in ("/gpu", "/soc/hdmi@7ef00700", "/scb/gpu@7ec00000",
                     "/emmc2bus/mmc@7e340000", "/soc/watchdog@7e100000"):
            self.assertTrue(output("fdtget", "tree", node, "compatible"))
            self.assertEqual(output("fdtget", "-d", "okay", "tree", node, "status"), b"okay\n")

    def test_from_another_u_boot_its_grub_kernel_and_root_boot_to_the_exhibit(self):
        self.pi.put("exhibit.zip", exhibit(GREEN))
        self.pi.switch_on()
        self.pi.shows(GREEN)
