"""The proxies that the environment names, such as `ALL_PROXY=socks5://host:1080`, as httpx reads them."""

import os
from urllib.request import getproxies

import httpx

from courtcast.warehouse.errors import CourtcastError

LOOPBACK_HOSTS = ("127.0.0.1", "localhost", "::1")


def require_usable_proxies() -> None:
    if not _are_usable():
        # Only the schemes, since an address may hold a password.
        named = [
            f"{kind.upper()}_PROXY" + (f" ({address.split('://')[0]}://)" if "://" in address else "")
            for kind, address in sorted(getproxies().items())
            if kind in ("all", "http", "https", "no")
        ]
        raise CourtcastError(
            f"The proxy settings cannot be used: {', '.join(named)}. A proxy is written scheme://host:port, "
            "with the scheme http, https, socks5 or socks5h."
        )


def no_proxy_for_loopback() -> str:
    """A value for `no_proxy`. With an unusable proxy httpx makes no client at all, unless every host is exempt."""
    exempt = os.environ.get("no_proxy", os.environ.get("NO_PROXY"))
    return ",".join(filter(None, [exempt, *LOOPBACK_HOSTS])) if _are_usable() else "*"


def _are_usable() -> bool:
    try:
        if getproxies():
            httpx.Client().close()
    except (ValueError, httpx.InvalidURL):
        return False
    return True
