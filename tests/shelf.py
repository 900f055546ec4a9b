"""A folder of packed mods with its index, and a web server for it on loopback that can be told to misbehave."""

import json
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from support import write_mod
from threehearts.tooling import open_mod
from threehearts_tools.catalog.indexing import write_index
from threehearts_tools.packing import zipped

_YARD = """
from threehearts import Scene, hookimpl

@hookimpl
def add_scenes():
    return [Scene("yard", lambda game: None, lambda game: None, lambda game, frame: None)]
"""


def write_tiny_game(folder, requires=""):
    """It loads in a few hundredths of a second."""
    return write_mod(
        folder, "tiny", code=_YARD, manifest=f'[requires]\n{requires}\n[game]\ntitle = "T"\nstart = "yard"'
    )


class Shelf:
    def __init__(self, folder):
        self.folder = folder / "모드 shelf"
        self.folder.mkdir(parents=True)
        self.requests = []
        self.tricks = {}  # a file's name -> a function of the request's handler, which answers in its place

    def add(self, id, version="1.0", requires=None, conflicts=None, top="", **more):
        tables = {"requires": requires or {}, "conflicts": conflicts or {}}
        lines = [line for name, one in tables.items() for line in (f"[{name}]", *(f'{k} = "{one[k]}"' for k in one))]
        source = write_mod(self.folder.parent / version, id, manifest="\n".join((top, *lines)), version=version, **more)
        mod = open_mod(source, "extra")
        (self.folder / f"{id}-{version}.zip").write_bytes(zipped(mod, mod.files.names))
        write_index(self.folder)
        return source

    @contextmanager
    def edited(self):
        """Yields the index, to be changed."""
        index = json.loads((self.folder / "index.json").read_bytes())
        yield index
        (self.folder / "index.json").write_text(json.dumps(index))

    @contextmanager
    def served(self):
        server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, self))
        self.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        try:
            yield self
        finally:
            server.shutdown()
            server.server_close()


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, shelf, *arguments):
        self.shelf = shelf
        super().__init__(*arguments, directory=shelf.folder)

    def do_GET(self):
        self.shelf.requests.append(self.path[1:])
        self.shelf.tricks.get(self.path[1:], SimpleHTTPRequestHandler.do_GET)(self)

    def log_message(self, *arguments):
        pass

    def reply(self, status, body=b"", **headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(body)


def files_in(home):
    """All that a change of mods may touch."""
    paths = (path for path in home.rglob("*") if path.is_file() and path.suffix not in (".lock", ".log"))
    return {path: path.read_bytes() for path in paths}
