import json


class View:
    """Stands in for the browser: speaks the comm protocol and knows only what it was sent."""

    def __init__(self, widget):
        self.widget = widget
        self.state = json.loads(json.dumps(widget.get_state()))
        self.replies = []
        widget.comm.send = self._hear

    def _hear(self, data, buffers=None):
        message = json.loads(json.dumps(data, allow_nan=False))
        if message["method"] == "custom":
            self.replies.append(message["content"])
        else:
            self.state |= message["state"]

    def _say(self, **data):
        self.widget.comm.handle_msg({"content": {"data": data}, "buffers": []})

    @property
    def snapshot(self):
        return self.state["_snapshot"]

    def send(self, name, /, **details):
        command = {"id": "1", "revision": self.snapshot["revision"], **details, "name": name}
        self._say(method="custom", content=command)
        return self.replies[-1]

    def set(self, **state):
        self._say(method="update", state=state)
