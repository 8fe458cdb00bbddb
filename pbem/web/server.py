"""The server of `pbem play --web`: the page's files and its calls, on loopback."""

import os
import secrets
import threading
from collections.abc import Callable, Sequence
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from typing import Any

from pbem.web.templating import PAGE, page_statics, render

_HOST = "127.0.0.1"
_LARGEST_CALL = 200_000
# Not `mimetypes`, which on Windows takes whatever the registry says.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}


class PageServer(ThreadingHTTPServer):
    """Only the tab at `address` can call, since the token is in its fragment. Raises OSError."""

    def __init__(self, port: int, answer: Callable[[str], str], translated: Sequence[str]) -> None:
        self.answer = answer
        self.files = {f"page/{name}": content for name, content in page_statics(translated).items()}
        page = render("player.html", folder="page", runtime="", translated=translated)
        self.files[PAGE] = page.encode()
        self.token = secrets.token_urlsafe(24)
        self.one_call = threading.Lock()
        super().__init__((_HOST, port), _Handler)
        self.host = f"{_HOST}:{self.server_port}"
        self.address = f"http://{self.host}/#{self.token}"

    def server_close(self) -> None:
        """Wait for a call that is under way, which may be saving a move, and begin no other."""
        super().server_close()
        self.one_call.acquire()

    def handle_error(self, request: Any, client_address: Any) -> None:
        """The page tells of a call that failed. A traceback could quote a held choice."""
        if os.environ.get("PBEM_DEBUG"):
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: PageServer

    def do_GET(self) -> None:
        name = self.path.partition("?")[0].removeprefix("/") or PAGE
        if self.headers["Host"] != self.server.host:
            self.send_error(HTTPStatus.FORBIDDEN)
        elif name not in self.server.files:
            self.send_error(HTTPStatus.NOT_FOUND)
        else:
            self._reply(self.server.files[name], _TYPES[PurePosixPath(name).suffix])

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "")
        if not self._is_from_own_tab():
            self.send_error(HTTPStatus.FORBIDDEN)
        elif not length.isdecimal() or int(length) > _LARGEST_CALL:
            self.send_error(HTTPStatus.BAD_REQUEST)
        else:
            request = self.rfile.read(int(length)).decode(errors="replace")
            with self.server.one_call:
                answer = self.server.answer(request)
            self._reply(answer.encode(), "application/json")

    def _is_from_own_tab(self) -> bool:
        """Host stops a name that is pointed at loopback, and Origin any other site's script."""
        server, given = self.server, self.headers.get("Authorization", "")
        return (
            self.headers["Host"] == server.host
            and self.headers["Origin"] == f"http://{server.host}"
            and secrets.compare_digest(given.encode(), f"Bearer {server.token}".encode())
        )

    def _reply(self, content: bytes, kind: str) -> None:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Cache-Control", "no-store")
        self.send_header("X-Content-Type-Options", "nosniff")
        self.send_header("X-Frame-Options", "DENY")
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, format: str, *args: object) -> None:
        """The terminal is for the player."""
