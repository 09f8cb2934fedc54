"""A web server on loopback, which stands in for the sites that `fetch` asks."""

import threading
from contextlib import contextmanager
from hashlib import md5
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from courtcast.warehouse.settings import FetchSettings


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append((self.path, self.headers))
        if tricks := self.server.tricks.get(self.path):
            return tricks.pop(0)(self)
        body = self.server.files.get(self.path)
        if body is None:
            return self.reply(404)
        tag = f'"{md5(body).hexdigest()}"'
        return self.reply(304) if self.headers["If-None-Match"] == tag else self.reply(200, body, ETag=tag)

    def reply(self, status, body=b"", **headers):
        self.send_response(status)
        for name, value in {"Content_Length": len(body), **headers}.items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@contextmanager
def running(server):
    with server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def serving(files, folder, since):
    """`files` are bodies by path. `tricks` are functions by path, each of which answers one request instead."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.files, server.tricks, server.requests = dict(files), {}, []
    address = f"http://127.0.0.1:{server.server_port}"
    server.settings = FetchSettings(str(folder), since, f"{address}/tml", f"{address}/valuebetennis/")
    return running(server)
