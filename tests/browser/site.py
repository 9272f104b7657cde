"""A static web site on loopback, with Pyodide on it, for saved pages."""

import threading
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import slotwidget as sw
from slotwidget.pages.document import PYODIDE
from tests.pyodide.distribution import FOLDER


class _Handler(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        if path.startswith("/pyodide/"):
            return str(FOLDER / Path(path).name)
        return super().translate_path(path)

    def log_message(self, *_):
        pass


class _MoodleHandler(_Handler):
    def guess_type(self, path):
        """Like Moodle, it does not know .mjs."""
        return "application/octet-stream" if path.endswith(".mjs") else super().guess_type(path)


@dataclass
class Site:
    url: str
    folder: Path

    def publish(self, source, name="page.html", **options):
        """Saves a page that uses the site's own Pyodide, and gives its address."""
        (self.folder / name).parent.mkdir(exist_ok=True)
        sw.save_page(source, self.folder / name, **{"pyodide": "/pyodide/"} | options)
        return f"{self.url}/{name}"


@contextmanager
def serving(folder, *, knows_modules=False):
    handler = partial(_Handler if knows_modules else _MoodleHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield Site(f"http://127.0.0.1:{server.server_port}", Path(folder))
        finally:
            server.shutdown()


def stand_in_for_the_cdn(context):
    """Answers the default URL from the local distribution."""

    def answer(route):
        file = FOLDER / route.request.url.removeprefix(PYODIDE)
        kind = "text/javascript" if file.suffix == ".mjs" else "application/octet-stream"
        route.fulfill(path=file, content_type=kind, headers={"access-control-allow-origin": "*"})

    context.route(f"{PYODIDE}*", answer)
