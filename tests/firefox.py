"""Drives Debian's Firefox over WebDriver BiDi. Playwright needs its own build, or a newer one."""

import json
import re
import subprocess
import time
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

from tests.servers import require

PATIENCE = 60


class Tab:
    def __init__(self, socket):
        self._socket, self._numbers, self.errors = socket, count(1), []
        self._ask("session.new", capabilities={})
        self._ask("session.subscribe", events=["log.entryAdded"])
        self._context = self._ask("browsingContext.create", type="tab")["context"]

    def open(self, url):
        self._ask("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def find(self, selector, text=""):
        """Waits for a visible element that has the text."""
        wanted = f"each => each.checkVisibility() && each.textContent.includes({json.dumps(text)})"
        script = f"[...document.querySelectorAll({json.dumps(selector)})].find({wanted})"
        deadline = time.monotonic() + PATIENCE
        while (found := self._evaluate(script))["type"] != "node":
            assert time.monotonic() < deadline and not self.errors, (selector, text, self.errors)
            time.sleep(0.05)
        return {"sharedId": found["sharedId"]}

    def click(self, selector, text=""):
        move = {
            "type": "pointerMove",
            "x": 0,
            "y": 0,
            "origin": {"type": "element", "element": self.find(selector, text)},
        }
        self._perform("pointer", [move, *({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))])

    def type(self, keys):
        self._perform("key", [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")])

    def _evaluate(self, script):
        return self._ask("script.evaluate", expression=script, target={"context": self._context}, awaitPromise=False)[
            "result"
        ]

    def _perform(self, device, actions):
        self._ask(
            "input.performActions", context=self._context, actions=[{"type": device, "id": device, "actions": actions}]
        )

    def _ask(self, method, **parameters):
        number = next(self._numbers)
        self._socket.send(json.dumps({"id": number, "method": method, "params": parameters}))
        while (message := json.loads(self._socket.recv(PATIENCE))).get("id") != number:
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]


@contextmanager
def firefox(profile):
    command = [
        require("firefox-esr"),
        "--headless",
        "--no-remote",
        "--profile",
        profile,
        "--remote-debugging-port",
        "0",
    ]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        try:
            url = next(found[0] for line in process.stderr if (found := re.search(r"ws://127\.0\.0\.1:\d+", line)))
            with connect(f"{url}/session", proxy=None) as socket:
                yield Tab(socket)
        finally:
            process.terminate()
