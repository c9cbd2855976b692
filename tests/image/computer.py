"""A computer in QEMU with a freshly flashed card. Its network reaches nothing but this test."""
import contextlib
import http.client
import json
import os
import shutil
import socket
import subprocess
import time
from pathlib import Path

from PIL import Image, ImageOps

from tests.commands.harness import BUILD, read_picture, wait_for
from tests.commands.server import Server
from tests.vm.monitor import Monitor

IMAGES = BUILD / "image"
WIDTH, HEIGHT = 640, 480
PCI_MACHINE = ["-m", "1536", "-device", "virtio-blk-pci,drive=card", "-device", "i6300esb",
               "-device", "virtio-net-pci,netdev=cable,romfile="]
PC = ["qemu-system-x86_64", "-machine", "q35", "-accel", os.environ.get("ACCEL", "tcg"),
      "-cpu", "qemu64,+ssse3,+sse4.1,+sse4.2",
      "-drive", "if=pflash,format=raw,readonly=on,file=/usr/share/OVMF/OVMF_CODE_4M.fd",
      "-drive", "if=pflash,format=raw,snapshot=on,file=/usr/share/OVMF/OVMF_VARS_4M.fd",
      "-device", f"virtio-vga,xres={WIDTH},yres={HEIGHT}", "-device", "qemu-xhci", *PCI_MACHINE]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def output(*words, **options):
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, **options).stdout


class Page(Server):
    def __init__(self, case, port):
        self.case, self.port, self.context, self.token = case, port, None, None
        self.log = Path(os.devnull)

    def is_up(self):
        with contextlib.suppress(OSError, http.client.HTTPException):
            connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=1)
            with contextlib.closing(connection):
                connection.request("GET", "/")
                return connection.getresponse().status == 200


class Computer:
    def __init__(self, case, board="pc", hardware=PC):
        self.case, self.hardware, self.process = case, hardware, None
        self.page, self.ssh_port = Page(case, free_port()), free_port()
        self.board, self.folder = board, Path.cwd()
        output("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", "key")
        self.flash()
        case.addCleanup(self.cut_power)

    def flash(self):
        output("cp", "--sparse=always", IMAGES / self.board / "disk.img", "card.img")
        os.truncate("card.img", 8 << 30)

    def partitions(self):
        return json.loads(output("/sbin/sfdisk", "--json", "card.img",
                                 stderr=subprocess.DEVNULL))["partitiontable"]["partitions"]

    def on_card(self, tool, *words, **options):
        """One of mtools, on the first partition."""
        return output(tool, "-i", f"card.img@@{512 * self.partitions()[0]['start']}", *words,
                      **options)

    def put(self, name, data):
        self.on_card("mcopy", "-o", "-", f"::{name}", input=data)

    def ssh_key(self):
        return Path("key.pub").read_text().strip()

    def switch_on(self, has_network=True):
        self.cut_power()
        self.started_at = time.monotonic()
        self.process = subprocess.Popen(
            [*self.hardware, "-nodefaults", "-display", "none",
             "-drive", "id=card,file=card.img,format=raw,if=none,cache=unsafe",
             "-netdev", f"user,id=cable,restrict=on,hostfwd=tcp:127.0.0.1:{self.page.port}-:80,"
                        f"hostfwd=tcp:127.0.0.1:{self.ssh_port}-:22",
             "-serial", "file:console", "-qmp", "unix:qmp,server=on,wait=off"],
            stderr=subprocess.DEVNULL)
        self.monitor = Monitor("qmp")
        self.qmp = self.monitor.ask
        self.plug_cable(has_network)

    def plug_cable(self, is_in):
        self.qmp("set_link", name="cable", up=is_in)

    def cut_power(self):
        if self.process:
            self.process.kill()
            self.process.wait()
            self.monitor.close()
        self.process = None

    def screen(self):
        self.qmp("screendump", filename=os.path.abspath("screen.ppm"))
        return read_picture("screen.ppm")

    def keep_screen(self, name):
        shutil.copy("screen.ppm", IMAGES / self.board / f"{name}.ppm")

    def until(self, condition, patience=900, pause=1):
        try:
            return wait_for(condition, patience, pause)
        except AssertionError as failure:
            self.screen()
            self.keep_screen("failure")
            failure.add_note(Path("console").read_text(errors="replace")[-2000:])
            failure.add_note(self.qmp("human-monitor-command",
                                      **{"command-line": "info registers"})[:500])
            raise

    def color(self):
        """At the edge, clear of any notice."""
        screen = self.screen()
        return "#%02x%02x%02x" % tuple(map(int, screen[len(screen) // 2, -2]))

    def palette(self):
        picture = Image.fromarray(self.screen().astype("uint8"))
        return {color for _, color in picture.getcolors(picture.width * picture.height)}

    def shows(self, *colors):
        self.until(lambda: self.color() in colors)

    def says(self, words, turned=0):
        def read():
            brightness = Image.fromarray(self.screen().min(2).astype("uint8")).rotate(turned)
            ImageOps.invert(ImageOps.scale(brightness, 3)).save("words.png")
            return " ".join(output("tesseract", "words.png", "-", "--psm", "11", text=True,
                                   stderr=subprocess.DEVNULL).split())
        self.until(lambda: words in read(), pause=4)

    def code_on_screen(self):
        self.screen()
        return subprocess.run(["zbarimg", "-q", "--raw", "screen.ppm"], text=True,
                              capture_output=True).stdout.strip().partition("#code=")[2]

    def ssh(self, command):
        return subprocess.run(
            ["ssh", "-F", "none", "-i", "key", "-p", str(self.ssh_port), "-o", "BatchMode=yes",
             "-o", "StrictHostKeyChecking=no", "-o", "UserKnownHostsFile=/dev/null",
             "-o", "ConnectTimeout=20", "-o", "LogLevel=error", "root@127.0.0.1", command],
            stdin=subprocess.DEVNULL, capture_output=True, text=True)

    def run(self, command):
        self.until(lambda: self.ssh("true").returncode == 0)
        done = self.ssh(command)
        self.case.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout.strip()

    def bytes_written(self):
        return sum(disk["stats"]["wr_bytes"] for disk in self.qmp("query-blockstats")
                   if disk["device"] == "card")
