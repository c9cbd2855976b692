"""100,000 frames of a camera loop, with reloads, plain and under the sanitizers."""
import os
import statistics
import time
from pathlib import Path

from PIL import Image

from tests.commands.harness import PLAIN, Case, Kiosk, make_samples

FRAMES = 100_000
SCENE = """[sun]
[mesh floor]
shape = plane
scale = 4
position = 0, -1, 0
[splat globe]
file = globe.ply
[decal name]
image = mark.png
size = 2, 2, 3
[view a]
eye = 0, 1, 6
[hotspot b]
position = 0, 0, 1
view = c
title = {}
[view c]
eye = 3, 2, -1
[tour]
idle = 0
dwell = 0
stops = a, b
"""


class Sanitized(Case):
    def soak(self):
        """Returns the resident MiB and the open descriptors, after each reload."""
        make_samples("globe", 300, "globe.ply")
        # Small, since an old texture may linger in the driver, and a large one would hide a leak.
        Image.new("RGB", (256, 256), "red").save("mark.png")
        Path("s.ini").write_text(SCENE.format(0))
        kiosk = Kiosk(self, "s.ini", "--size=64x48", "--mode=64x48@1000")
        samples = []
        while (metrics := kiosk.metrics())["frames_total"] < FRAMES:
            samples.append((metrics["resident_memory_bytes"] / 2 ** 20,
                            len(os.listdir(f"/proc/{kiosk.process.pid}/fd"))))
            Path("s.ini").write_text(SCENE.format(len(samples)) + "broken" * (len(samples) % 2))
            time.sleep(2)
        self.assertGreater(metrics["reloads_total"], 10)
        print(f"{metrics['frames_total']:.0f} frames, {metrics['reloads_total']:.0f} reloads, "
              f"{metrics['load_errors_total']:.0f} broken", end=" ")
        return samples

    def test_soak(self):
        self.soak()


class Plain(Sanitized):
    program = PLAIN

    def test_soak(self):
        samples = self.soak()
        quarter = len(samples) // 4
        early, late = ([statistics.median(column) for column in zip(*part)]
                       for part in (samples[quarter:2 * quarter], samples[-quarter:]))
        print(f"MiB and descriptors: {early} then {late}", end=" ")
        self.assertLess(late[0], early[0] + 4)
        self.assertEqual(late[1], early[1])
