"""The Firefox on PATH, driven through WebDriver BiDi. Playwright drives only its own build."""

import itertools
import json
import re
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import websocket

from tools.browser import PATIENCE_MS


class Firefox:
    """One tab."""

    def __init__(self, connection: websocket.WebSocket) -> None:
        self.connection, self.ids = connection, itertools.count()
        self.send("session.new", capabilities={})
        self.tab = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method: str, **params: Any) -> Any:
        self.connection.send(json.dumps({"id": next(self.ids), "method": method, "params": params}))
        reply = json.loads(self.connection.recv())
        assert reply["type"] == "success", reply
        return reply["result"]

    def goto(self, url: str) -> None:
        self.send("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def evaluate(self, expression: str) -> Any:
        """The value of a JavaScript expression, which may use `await`."""
        outcome = self.send(
            "script.evaluate",
            expression=f"(async () => JSON.stringify(({expression}) ?? null))()",
            target={"context": self.tab},
            awaitPromise=True,
        )
        assert outcome["type"] == "success", outcome["exceptionDetails"]["text"]
        return json.loads(outcome["result"]["value"])

    def wait_for(self, expression: str) -> Any:
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not (value := self.evaluate(expression)):
            assert time.monotonic() < deadline, f"still false: {expression}"
            time.sleep(0.1)
        return value


@contextmanager
def firefox() -> Iterator[Firefox]:
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    assert program, "Firefox is not installed: run `make firefox`"
    with tempfile.TemporaryDirectory() as profile, socket.socket() as closed:
        # All but loopback goes to a proxy at a port that is ours, and where nothing listens.
        closed.bind(("127.0.0.1", 0))
        settings = {"network.proxy.type": 1, "network.proxy.failover_direct": False}
        settings |= {"network.proxy.allow_bypass": False, "network.dns.disablePrefetch": True}
        for scheme in ("http", "ssl"):
            settings[f"network.proxy.{scheme}"], settings[f"network.proxy.{scheme}_port"] = (
                closed.getsockname()
            )
        lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});" for k, v in settings.items())
        Path(profile, "user.js").write_text("\n".join(lines))
        log = Path(profile, "log")
        command = [program, "--headless", "--profile", profile, "--remote-debugging-port=0"]
        with log.open("w") as output:
            process = subprocess.Popen(command, stdout=output, stderr=output)
        try:
            while not (address := re.search(r"listening on (ws://\S+)\n", log.read_text())):
                assert process.poll() is None, log.read_text()
                time.sleep(0.1)
            options = {"suppress_origin": True, "timeout": PATIENCE_MS / 1000}
            with closing(websocket.create_connection(f"{address[1]}/session", **options)) as link:
                yield Firefox(link)
        finally:
            process.terminate()
            process.wait()
