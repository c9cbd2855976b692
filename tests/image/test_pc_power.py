"""The PC is switched off at the wall. CUTS is how often, for each kind of work."""
import http.client
import itertools
import os
import random
import time
from concurrent.futures import ThreadPoolExecutor

from tests.commands.harness import BLUE, GREEN, RED
from tests.commands.server import exhibit
from tests.image.pc import BUNDLE, PcCase

CUTS = int(os.environ.get("CUTS", 10))


class Power(PcCase):
    def cut_during(self, work, seconds):
        with ThreadPoolExecutor(1) as worker:
            done = worker.submit(work)
            time.sleep(seconds)
            self.pc.cut_power()
        # Work that the kiosk refused was never under way.
        if not isinstance(done.exception(), (OSError, http.client.HTTPException)):
            done.result()
        self.pc.switch_on()

    def moments(self, seconds):
        """One in each equal part of that time, in any order."""
        choose = random.Random(1)
        for part in choose.sample(range(CUTS), CUTS):
            yield (moment := seconds * (part + choose.random()) / CUTS)
            self.assert_all_is_well()
            self.report(f"back from a cut at {moment:.0f} s of {seconds:.0f}")

    def test_power_cuts_while_updating(self):
        self.start_with_an_exhibit()
        started = time.monotonic()
        self.update(BUNDLE)
        self.await_restart("B")
        self.await_the_end_of_a_trial()
        for moment in self.moments(time.monotonic() - started):
            self.cut_during(lambda: self.update(BUNDLE), moment)
            self.pc.shows(GREEN)
            self.await_the_end_of_a_trial()

    def test_power_cuts_during_the_first_boot(self):
        self.start_with_an_exhibit()
        for moment in self.moments(self.seconds_to_show):
            self.pc.cut_power()
            self.pc.flash()
            self.prepare_the_card()
            self.pc.switch_on()
            self.cut_during(lambda: None, moment)
            self.pc.shows(GREEN)

    def test_power_cuts_while_publishing(self):
        def publish(colors):
            for color in colors:
                self.page.ask("PUT", "/api/exhibit", exhibit(color, noise=os.urandom(1 << 20)))
        self.start_with_an_exhibit()
        started = time.monotonic()
        publish([RED])
        for moment in self.moments(3 * (time.monotonic() - started)):
            self.cut_during(lambda: publish(itertools.cycle((BLUE, RED))), moment)
            self.pc.shows(RED, BLUE)
            self.pc.until(self.page.is_up)
            kiosk = self.pc.until(lambda: self.page.get("/api/status")["kiosk"])
            self.assertFalse(kiosk["last_good"])
