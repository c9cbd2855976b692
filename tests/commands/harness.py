"""Runs the program as a user would, in an empty folder."""
import contextlib
import json
import math
import os
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

import numpy as np
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("BUILD", "build")).resolve()
PLAIN, CHECKED = BUILD / "vitrine", BUILD / "asan/checked-vitrine"
DEMO = BUILD / "demo/scene.ini"
BOX = "[camera]\neye = 0, 0, 3\ntarget = 0, 0, 0\n[mesh]\nshape = box\nunlit = yes\ncolor = {}\n"
WALL = BOX.replace("0, 0, 3", "0, 0, 0.6")  # so near that it fills the screen
RED, GREEN, BLUE = "#ff0000", "#00ff00", "#0000ff"
SLOW_MESH = "v 0 0 0\nv 1 0 0\nv 0 1 0\n" + "f 1 2 3\n" * 1_000_000


def read_picture(path):
    with Image.open(path) as image:
        return np.asarray(image.convert("RGB"), float)


def likeness(a, b):
    """In dB, over the pixels that either picture covers."""
    if a.shape != b.shape or not (covered := np.maximum(a, b).max(2) > 4).any():
        return 0
    return 10 * math.log10(255 ** 2 / max(((a - b)[covered] ** 2).mean(), 1e-3))


def wait_for(condition, patience=60, pause=0.02):
    limit = time.monotonic() + patience
    while not (result := condition()):
        assert time.monotonic() < limit, "waited in vain"
        time.sleep(pause)
    return result


def find_child(pid, word):
    """The id of a child with that in its command, if there is one."""
    # Threads and children come and go while they are listed.
    with contextlib.suppress(FileNotFoundError, ProcessLookupError):
        for task in Path(f"/proc/{pid}/task").iterdir():
            for child in (task / "children").read_text().split():
                if word in Path(f"/proc/{child}/cmdline").read_bytes():
                    return int(child)


def await_decoder(process):
    return wait_for(lambda: find_child(process.pid, b"decode"), pause=0.001)


def make_samples(*words):
    subprocess.run([BUILD / "make-samples", *map(str, words)], check=True)


class Case(unittest.TestCase):
    program = CHECKED

    def setUp(self):
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(self.enterContext(tempfile.TemporaryDirectory()))

    def vitrine(self, *words, status=0, **options):
        done = subprocess.run([self.program, *map(str, words)], capture_output=True, text=True,
                              timeout=300, **options)
        self.assertNotIn("Sanitizer", done.stderr)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def refusal(self, *words, status=1, **options):
        lines = self.vitrine(*words, status=status, **options).stderr.splitlines()
        self.assertEqual(len(lines), 1, lines)
        return lines[0]

    def json(self, *words, status=0):
        return json.loads(self.vitrine(*words, status=status).stdout)

    def shot(self, content, *words, size="160x120"):
        self.vitrine("shot", content, "--size", size, "-o", "shot.png", *words)
        return read_picture("shot.png")


class Kiosk:
    """A headless one, which ends with the test and must end well."""

    def __init__(self, case, content, *words, env=None):
        self.case = case
        self.log = Path("log")
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [case.program, "run", content, "--headless", "--size=160x120", "--socket=control",
                 *words], stderr=log, env=os.environ | (env or {}))
        case.addCleanup(self.stop)
        wait_for(lambda: self.ctl("status").returncode == 0)

    def stop(self):
        if self.process.returncode is None:
            self.process.terminate()
            self.case.assertEqual(self.process.wait(60), 0, self.log.read_text())

    def ctl(self, *words):
        return subprocess.run([PLAIN, "ctl", "--socket=control", *map(str, words)],
                              capture_output=True, text=True)

    def ask(self, *words):
        done = self.ctl(*words)
        self.case.assertEqual(done.returncode, 0, done.stderr + self.log.read_text())
        return done.stdout

    def status(self):
        return json.loads(self.ask("status"))

    def metrics(self):
        pairs = (line.split() for line in self.ask("metrics").splitlines() if line[0] != "#")
        return {name.removeprefix("vitrine_"): float(value) for name, value in pairs}

    def settled(self):
        def at_rest():
            status = self.status()
            return status["at_rest"] and not status["loading"] and status
        return wait_for(at_rest)

    def picture(self):
        self.settled()
        self.ask("screenshot", "screen.png")
        return read_picture("screen.png")

    def middle(self):
        return "#%02x%02x%02x" % tuple(map(int, self.picture()[60, 80]))
