"""Starts a real notebook server on loopback, and drives a notebook in it."""

import json
import os
import secrets
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import nbformat

LAB_FLAGS = [
    "--LabApp.expose_app_in_browser=True",
    "--LabApp.news_url=None",
    "--LabApp.extension_manager=readonly",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
]
XDG = ("XDG_CONFIG_HOME", "XDG_STATE_HOME")
KERNEL = "jupyterapp.shell.currentWidget.sessionContext.session.kernel"
READY = """() => {
    const kernel = window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel;
    return kernel?.connectionStatus === "connected" && kernel.status === "idle"
        && !document.querySelector("#jupyterlab-splash");
}"""
CLASSIC_READY = """() => {
    const kernel = window.Jupyter?.notebook?.kernel;
    return kernel?.info_reply.status === "ok" && "jupyter.widget" in kernel.comm_manager.targets;
}"""
CLOSE_ALL = """() => {
    if (!window.jupyterapp || document.querySelector(".jp-Dialog")) return false;
    for (const widget of [...jupyterapp.shell.widgets("main")]) widget.dispose();
    for (const storage of [localStorage, sessionStorage]) storage.clear();
    indexedDB.deleteDatabase("slotwidget");
    return true;
}"""
EVALUATE = f"""async ([code, expression]) => {{
    const request = {{code, silent: true, user_expressions: {{value: expression}}}};
    return (await {KERNEL}.requestExecute(request).done).content;
}}"""


@dataclass
class Server:
    url: str
    token: str
    folder: Path

    def call(self, path, method="GET"):
        request = Request(
            self.url + path, method=method, headers={"Authorization": f"token {self.token}"}
        )
        with build_opener(ProxyHandler({})).open(request, timeout=30) as response:
            return response.read()

    def end_kernels(self):
        for session in json.loads(self.call("/api/sessions")):
            self.call(f"/api/sessions/{session['id']}", "DELETE")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serving(command, home, port, ready_path, token=""):
    """Run a server whose settings and files all live under `home`."""
    folder = home / "work"
    folder.mkdir(exist_ok=True)
    private = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    env = os.environ | {name: str(home / name.lower()) for name in (*private, *XDG)}
    env["MARIMO_SKIP_UPDATE_CHECK"] = "1"
    settings = home / "jupyter_config_dir/lab/user-settings/@jupyterlab/apputils-extension"
    settings.mkdir(parents=True, exist_ok=True)
    (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
    server, log_path = Server(f"http://127.0.0.1:{port}", token, folder), home / "server.log"
    with log_path.open("w") as log:
        process = subprocess.Popen(
            command, cwd=folder, env=env, stdin=subprocess.DEVNULL, stdout=log, stderr=log
        )
    try:
        deadline = time.monotonic() + 90
        while True:
            try:
                server.call(ready_path)
                break
            except HTTPError:  # any answer at all means that it is up
                break
            except OSError:
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"No server:\n{log_path.read_text()}") from None
                time.sleep(0.2)
        yield server
    finally:
        process.terminate()
        process.wait(60)


def jupyter(
    home, command=(sys.executable, "-m", "jupyterlab", "--allow-root"), flags=LAB_FLAGS, port=None
):
    port, token = port or free_port(), secrets.token_hex(16)
    address = ["--ip=127.0.0.1", f"--port={port}", f"--IdentityProvider.token={token}"]
    return serving([*command, "--no-browser", *address, *flags], home, port, "/api/status", token)


def classic_notebook(home, python):
    port, token = free_port(), secrets.token_hex(16)
    flags = ["--ip=127.0.0.1", f"--port={port}", f"--NotebookApp.token={token}", "--allow-root"]
    command = [python, "-m", "notebook", "--no-browser", *flags]
    return serving(command, home, port, "/api/status", token)


def voila(home, name):
    port = free_port()
    flags = ["--no-browser", "--Voila.ip=127.0.0.1", f"--port={port}"]
    return serving([sys.executable, "-m", "voila", name, *flags], home, port, "/api/kernels/none")


def marimo(home, name):
    port = free_port()
    flags = ["--headless", "--no-token", "--host=127.0.0.1", f"--port={port}"]
    return serving([sys.executable, "-m", "marimo", "run", name, *flags], home, port, "/health")


def write_notebook(folder, cells):
    name = f"n{secrets.token_hex(4)}.ipynb"
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, folder / name)
    return name


def close_notebooks(page):
    """Leaves JupyterLab as it opens or, if it is not at rest, unloads it."""
    if not page.evaluate(CLOSE_ALL):
        page.goto("about:blank")


class Notebook:
    """A notebook open in JupyterLab."""

    def __init__(self, page, server, name):
        self.page = page
        if page.url.startswith(server.url):
            self.command("docmanager:open", path=name)
        else:
            workspace = f"{server.url}/lab/workspaces/{secrets.token_hex(4)}"
            page.goto(f"{workspace}/tree/{name}?token={server.token}")
        page.wait_for_function(READY, timeout=90_000)
        page.evaluate("jupyterapp.shell.collapseLeft()")

    def command(self, name, **arguments):
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args); }"
        self.page.evaluate(script, [name, arguments])

    def run_all(self):
        self.command("notebook:run-all-cells")

    def python(self, expression="None", code=""):
        """Run code in the kernel, then give an expression's value, by way of JSON."""
        as_hex = f"__import__('json').dumps(({expression})).encode().hex()"
        reply = self.page.evaluate(EVALUATE, [code, as_hex])
        assert reply["status"] == "ok", reply
        value = reply["user_expressions"]["value"]
        assert value["status"] == "ok", value
        return json.loads(bytes.fromhex(value["data"]["text/plain"].strip("'")))

    def run(self, code):
        self.python(code=code)

    def set_theme(self, theme):
        self.command("apputils:change-theme", theme=f"JupyterLab {theme}")
        self.page.wait_for_selector(
            f"body[data-jp-theme-name='JupyterLab {theme}']", state="attached"
        )
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")

    @property
    def widgets(self):
        return self.page.locator(".slotwidget")

    @property
    def cell_sources(self):
        cells = "[...jupyterapp.shell.currentWidget.content.model.cells]"
        return self.page.evaluate(f"{cells}.map((cell) => cell.sharedModel.source)")
