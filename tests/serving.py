"""A real `lastgasp serve` on loopback, for tests and benchmarks."""

import os
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import httpx2


class AnyTable:
    """Of either edition. It has `http`, a client with the DM's rights."""

    def run(self, *lines):
        """Run commands as the DM, and return the last reply."""
        for line in lines:
            reply = self.http.post("/api/commands", json={"line": line}).json()
            assert reply["ok"], f"{line}: {reply['error']}"
        return reply

    def creature(self, name):
        return next(it for it in self.http.get("/api/state").json()["creatures"] if it["name"] == name)


class Served(AnyTable):
    def __init__(self, campaign, *options):
        self.campaign = campaign
        self.options = options
        self.port = 0
        self.start()

    def start(self):
        options = ["--campaign", str(self.campaign), "--port", str(self.port), "--no-browser", *self.options]
        # Or this would become the default campaign of whoever is running it.
        env = {"LASTGASP_DATA": str(Path(self.campaign).parent), **os.environ}
        self.link = self._launch(options, env).split()[-1]
        address = urlsplit(self.link)
        self.port, self.url = address.port, f"http://{address.netloc}"
        bearer = {"Authorization": f"Bearer {address.query.removeprefix('token=')}"}
        self.http = httpx2.Client(base_url=self.url, headers=bearer, timeout=30, trust_env=False)

    def _launch(self, arguments, env):
        command = [sys.executable, "-m", "lastgasp", *arguments]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env)
        return self.process.stdout.readline()

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()
        self.http.close()
