"""Driving the table's pages in Firefox, over WebDriver BiDi. Playwright can drive only its own build."""

import base64
import io
import json
import re
import shutil
import subprocess
import time
from contextlib import contextmanager

from PIL import Image
from websockets.sync.client import connect

from tests.web.harness import PATIENCE_S

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
_PREFERENCES = {"network.proxy.type": 0, "network.dns.disabled": True, "ui.prefersReducedMotion": 1}
"""With no names looked up, it can reach nothing but the table."""


@contextmanager
def firefox(profile):
    profile.mkdir()
    lines = (f'user_pref("{name}", {json.dumps(value)});' for name, value in _PREFERENCES.items())
    (profile / "user.js").write_text("\n".join(lines))
    command = [FIREFOX, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"]
    said = profile / "said.txt"
    with said.open("w") as output, subprocess.Popen(command, stdout=output, stderr=output) as process:
        try:
            address = eventually(lambda: re.search(r"ws://127\.0\.0\.1:\d+", said.read_text()), "Firefox")[0]
            with connect(f"{address}/session", proxy=None, max_size=None) as socket:
                yield Browser(socket)
        finally:
            process.terminate()


def eventually(find, what):
    deadline = time.monotonic() + 2 * PATIENCE_S
    while not (found := find()):
        assert time.monotonic() < deadline, f"Waited in vain for {what}"
        time.sleep(0.05)
    return found


class Browser:
    def __init__(self, socket):
        self._socket, self.faults = socket, []
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])

    def send(self, method, **params):
        self._socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(2 * PATIENCE_S)))["type"] == "event":
            if message["params"]["level"] == "error":
                self.faults.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]


class Window:
    def __init__(self, browser, link, device):
        self._browser = browser
        self._context = browser.send("browsingContext.create", type="window")["context"]
        self._pointer = "touch" if device.get("has_touch") else "mouse"
        self.send("browsingContext.setViewport", viewport=device["viewport"])
        self.send("browsingContext.navigate", url=link, wait="complete")

    def send(self, method, **params):
        return self._browser.send(method, context=self._context, **params)

    def run(self, script):
        """Evaluate an expression, with the page's `screen` and its `board`."""
        expression = f"""(async () => {{
            const {{ screen, board = screen.board }} = await import(document.querySelector("script").src);
            await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
            return JSON.stringify(({script}) ?? null);
        }})()"""
        reply = self._browser.send(
            "script.evaluate", expression=expression, target={"context": self._context}, awaitPromise=True
        )
        assert reply["type"] == "success", reply["exceptionDetails"]["text"]
        return json.loads(reply["result"]["value"])

    def _act(self, *steps):
        """Each step is "Down", "Up" or a point to move to."""
        actions = [
            {"type": f"pointer{step}", "button": 0}
            if isinstance(step, str)
            else {"type": "pointerMove", "x": round(step[0]), "y": round(step[1])}
            for step in steps
        ]
        source = {"type": "pointer", "id": self._pointer, "parameters": {"pointerType": self._pointer}}
        self.send("input.performActions", actions=[source | {"actions": actions}])

    def spot(self, square):
        return self.run(f"board.toClient([{square[0] + 0.5}, {square[1] + 0.5}])")

    def point(self, square):
        self._act(self.spot(square))

    def click(self, square):
        self._act(self.spot(square), "Down", "Up")

    def drag(self, start, end):
        start, end = self.spot(start), self.spot(end)
        self._act(start, "Down", [(a + b) / 2 for a, b in zip(start, end, strict=True)], end, "Up")

    def key(self, key):
        actions = [{"type": "keyDown", "value": key}, {"type": "keyUp", "value": key}]
        self.send("input.performActions", actions=[{"type": "key", "id": "keys", "actions": actions}])

    def press(self, name):
        script = f"""[...document.querySelectorAll("button:enabled")]
            .filter((button) => [button.ariaLabel, button.textContent].includes({json.dumps(name)}))
            .map((button) => (button.scrollIntoView({{ block: "nearest" }}), button.getBoundingClientRect()))
            .map(({{ x, y, width, height }}) => width && [x + width / 2, y + height / 2])
            .find(Boolean)"""
        self._act(eventually(lambda: self.run(script), f"the button {name}"), "Down", "Up")

    def text(self, within="body"):
        return self.run(f"document.querySelector({json.dumps(within)}).innerText")

    def shows(self, text, within="body"):
        eventually(lambda: text in self.text(within), f'"{text}" in {within}')

    def screenshot(self):
        return Image.open(
            io.BytesIO(base64.b64decode(self.send("browsingContext.captureScreenshot")["data"]))
        )
