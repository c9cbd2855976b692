"""Runs `vitrine serve` on a port of its own, and speaks to it as a script would."""
import http.client
import io
import json
import re
import subprocess
import urllib.parse
import zipfile
from collections import namedtuple
from pathlib import Path

from tests.commands.harness import WALL, wait_for

Answer = namedtuple("Answer", "status headers body")


def zipped(files):
    """From names, or ZipInfo, to text or bytes."""
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def exhibit(color, **more):
    """A zip that fills the screen with one colour."""
    return zipped({"scene.ini": WALL.format(color)} | more)


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


class Server:
    """Its folder is `store`, and its kiosk, if there is one, is the harness's."""

    def __init__(self, case, *words, has_token=True, context=None):
        self.case, self.words, self.context = case, words, context
        self.log = Path("server-log")
        self.token = has_token and case.vitrine("serve", "store", "--new-token").stdout.strip()
        self.start()
        case.addCleanup(self.stop)

    def start(self, **options):
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [self.case.program, "serve", "store", "--listen=127.0.0.1:0", "--socket=control",
                 *self.words], stderr=log, **options)
        self.url = self.await_line(r"page is at (\S+)\n")
        self.port = urllib.parse.urlsplit(self.url).port

    def await_line(self, pattern):
        def look():
            self.case.assertIsNone(self.process.poll(), self.log.read_text())
            return re.search(pattern, self.log.read_text())
        return wait_for(look, pause=0.005)[1]

    def code(self):
        return self.await_line(r"one-time code is (\S+);")

    def stop(self):
        if self.process.returncode is None:
            self.process.terminate()
            self.case.assertEqual(self.process.wait(60), 0, self.log.read_text())

    def connect(self):
        if self.context:
            return http.client.HTTPSConnection("localhost", self.port, timeout=300,
                                               context=self.context)
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=900, blocksize=1 << 20)

    def request(self, method, path, /, body=None, headers=None, as_stranger=False, **query):
        headers = dict(headers or {})
        if self.token and not as_stranger:
            headers["Authorization"] = f"Bearer {self.token}"
        if isinstance(body, dict):
            body, headers["Content-Type"] = json.dumps(body), "application/json"
        if query:
            path += "?" + urllib.parse.urlencode(query)
        connection = self.connect()
        try:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            data = response.read()
        finally:
            connection.close()
        is_json = response.headers.get_content_type() == "application/json"
        return Answer(response.status, response.headers, json.loads(data) if is_json else data)

    def ask(self, method, path, /, body=None, status=200, **options):
        answer = self.request(method, path, body, **options)
        self.case.assertEqual(answer.status, status, f"{answer.body}\n{self.log.read_text()}")
        return answer.body

    def get(self, path, /, **options):
        return self.ask("GET", path, **options)

    def publish(self, files, status=200):
        return self.ask("PUT", "/api/exhibit", zipped(files), status)

    def change(self, route, status=200, **body):
        """On the draft as it is now."""
        version = self.get("/api/draft")["version"]
        return self.ask("POST", f"/api/{route}", {"version": version} | body, status)

    def drop(self, files, role="exhibit", status=200):
        for name, content in files.items():
            self.ask("PUT", "/api/editor/drop", content, id="12345678", path=name)
        return self.change("editor/drop", status, id="12345678", **{"as": role})

    def draft(self):
        return unzipped(self.get("/api/draft/zip"))

    def preview(self):
        def at_rest():
            frame = self.get("/api/preview", size="320x240")
            return frame["state"] == "showing" and frame["at_rest"] and frame
        return wait_for(at_rest, pause=0.05)
