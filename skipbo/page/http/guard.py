"""Lets through only the page's own requests and, on the phone link, only those with its secret."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

COOKIE = "__Host-skipbo"
COOKIE_DAYS = 365
HEADERS = {
    "content-security-policy": (
        "default-src 'self'; img-src 'self' blob:; frame-ancestors 'none'; "
        "base-uri 'none'; form-action 'none'"
    ),
    "cross-origin-resource-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cache-control": "no-store",
}


@dataclass
class Door:
    hosts: tuple[str, ...]  # with their port
    secret: str | None = None  # with one, the page is served over HTTPS
    is_shut: bool = False

    @property
    def scheme(self) -> str:
        return "https" if self.secret else "http"


class Guard:
    def __init__(
        self,
        app: ASGIApp,
        door: Door,
        say: Callable[[str], str],
        admitted: Callable[[], None],
    ) -> None:
        self._app, self._door, self._say, self._admitted = app, door, say, admitted

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, secret = HTTPConnection(scope), self._door.secret
        refusal = self._refusal(request)

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(HEADERS)
                if secret and not refusal and "key" in request.query_params:
                    terms = f"Max-Age={COOKIE_DAYS * 86400}; Path=/; Secure; HttpOnly; SameSite=Lax"
                    headers.append("set-cookie", f"{COOKIE}={secret}; {terms}")
            await send(message)

        if refusal:
            await PlainTextResponse(self._say(refusal), 403)(scope, receive, send_guarded)
        else:
            self._admitted()
            await self._app(scope, receive, send_guarded)

    def _refusal(self, request: HTTPConnection) -> str | None:
        headers, door = request.headers, self._door
        host = headers.get("host", "").lower()
        own_origin = f"{door.scheme}://{host}"
        # A link elsewhere may lead to the page itself, but may fetch nothing from it.
        opens_page = request.scope["path"] == "/" and headers.get("sec-fetch-dest") == "document"
        is_foreign = headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
        if (
            host not in door.hosts
            or headers.get("origin", own_origin) != own_origin
            or (is_foreign and not opens_page)
        ):
            return "foreign_request"
        if door.is_shut:
            return "link_is_off"
        if door.secret is None:
            return None
        shown = (request.query_params.get("key", ""), request.cookies.get(COOKIE, ""))
        keys = (key.encode(errors="replace") for key in shown)
        has_secret = any(secrets.compare_digest(key, door.secret.encode()) for key in keys)
        return None if has_secret else "secret_needed"
