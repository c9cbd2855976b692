"""The curator's service, and USB sticks that come and go."""
import os
import subprocess

from tests.commands.harness import BLUE, BUILD, GREEN, wait_for
from tests.commands.server import exhibit

# The guest has no HTTP client, and no network but its own loopback.
FETCH = r"""exec 3<>/dev/tcp/127.0.0.1/80
printf 'GET /api/stick-key HTTP/1.0\r\nHost: localhost\r\nAuthorization: Bearer %s\r\n\r\n' "$1" >&3
sed '1,/^\r$/d' <&3
"""


class Stick:
    def __init__(self, vm, name, files):
        self.vm, self.name, self.path = vm, name, vm.folder / f"{name}.img"
        kib = 32768 + sum(map(len, files.values())) // 1000
        subprocess.run(["/sbin/mkfs.vfat", "-C", self.path, str(kib)], check=True,
                       capture_output=True)
        for file, data in files.items():
            subprocess.run(["mcopy", "-i", self.path, "-", f"::{file}"], input=data, check=True)

    def plug(self, bytes_a_second=0):
        self.vm.qmp("human-monitor-command", **{"command-line": (
            f"drive_add 0 if=none,id={self.name},format=raw,file={self.path},"
            f"throttling.bps-total={bytes_a_second}")})
        self.vm.qmp("device_add", driver="usb-storage", id=self.name, drive=self.name)

    def pull(self):
        self.vm.qmp("device_del", id=self.name)
        self.vm.wait_for("! systemctl list-units --no-legend 'vitrine-stick@*' | grep .")

    def read(self, pattern):
        return subprocess.run(["mtype", "-i", self.path, f"::{pattern}"], check=True,
                              capture_output=True).stdout


def visit(case, vm):
    def await_log(words):
        try:
            vm.wait_for(f"journalctl -b | grep '{words}'")
        except AssertionError:
            case.fail(vm.run("journalctl -b -n 40"))

    case.assertEqual(vm.attempt("systemctl is-active vitrine-serve")[1], "inactive")
    case.addCleanup(vm.run, "systemctl stop vitrine-serve; rm -rf /var/lib/vitrine-serve/*; "
                            "systemctl restart vitrine")
    vm.run("systemctl start vitrine-serve")
    rating = vm.run("systemd-analyze security --threshold=30 vitrine-serve")
    print(rating.splitlines()[-1], end=" ")
    (vm.host / "fetch").write_text(FETCH)
    vm.run("bash /host/fetch $(vitrine serve /var/lib/vitrine-serve --new-token) >/host/key")
    key = (vm.host / "key").read_bytes()

    stranger = Stick(vm, "stranger", {"hall.zip": exhibit(BLUE), "vitrine-other.key": b"other"})
    before = stranger.path.read_bytes()
    stranger.plug()
    await_log("is left alone")
    stranger.pull()
    case.assertTrue(stranger.path.read_bytes() == before, "a stranger's stick was written to")
    vm.run("! test -e /var/lib/vitrine-serve/live")

    own = Stick(vm, "own", {"Hall 2.zip": exhibit(GREEN), "vitrine-kiosk.key": key})
    own.plug()
    await_log("The usage report is on the stick")
    wait_for(lambda: list(vm.screen()[150, -2]) == [0, 255, 0], 120, 0.5)
    (BUILD / "vm-stick.ppm").write_bytes((vm.folder / "screen.ppm").read_bytes())
    own.pull()
    case.assertTrue(own.read("vitrine-usage/*.csv").startswith(b"date,kind,name,count,seconds"))

    slow = Stick(vm, "slow", {"hall.zip": exhibit(BLUE, noise=os.urandom(24 << 20)),
                              "vitrine-kiosk.key": key})
    slow.plug(bytes_a_second=400_000)
    vm.wait_for("find /var/lib/vitrine-serve/scratch -size +10k -type f | grep .")
    slow.pull()
    await_log("taken out too soon")
    case.assertIn(GREEN, vm.run("cat /var/lib/vitrine-serve/live/scene.ini"))
