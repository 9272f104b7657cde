import json
from typing import get_type_hints

import msgspec


class View:
    """Stands in for the browser: knows only what it was sent, and holds that to the protocol."""

    def __init__(self, widget):
        self.widget = widget
        self.state = json.loads(json.dumps(widget.get_state()))
        self.replies = []
        self.is_deaf = False
        widget.comm.send = self._hear

    def _hear(self, data, buffers=None):
        message = json.loads(json.dumps(data, allow_nan=False))
        message.get("content", {}).pop("clock", None)
        if self.is_deaf:
            return
        if message["method"] == "custom":
            self.replies.append(message["content"])
        else:
            self._check(message["state"], self.widget._screen.changed_state)
            self.state |= message["state"]

    def _check(self, value, method):
        msgspec.convert(value, get_type_hints(method)["return"])

    def _handler(self, command):
        *path, name = command.split("/")
        part = self.widget._screen
        for step in path:
            part = part.parts()[step]
        return getattr(part, f"on_{name}")

    def _say(self, **data):
        self.widget.comm.handle_msg({"content": {"data": data}, "buffers": []})

    @property
    def snapshot(self):
        return self.state["_snapshot"]

    def send(self, name, /, **details):
        command = {"id": "1", "revision": self.snapshot["revision"], **details, "name": name}
        self._say(method="custom", content=command)
        if "result" in self.replies[-1]:
            self._check(self.replies[-1]["result"], self._handler(name))
        return self.replies[-1]

    def simulate(self, **terms):
        progress = self.send("simulate", **terms)["result"]
        while not progress["run"]:
            progress = self.send("simulate_more", run=0)["result"]
        return progress["run"]

    def set(self, **state):
        self._say(method="update", state=state)
