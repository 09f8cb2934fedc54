"""Proxies, with a SOCKS5 server and a site of our own on loopback."""

import os
import select
import socket
from socketserver import BaseRequestHandler, ThreadingTCPServer

import pytest
from websockets.proxy import get_proxy
from websockets.uri import parse_uri

from courtcast.flows.server import prefect_server
from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.fetch.mirror import fetch
from tests.loopback_site import running, serving

PLAYERS = b"id,player,birthdate,ioc\nA001,Al Ash,19990101,NOR\n"


class Socks(BaseRequestHandler):
    """Relays to the port asked for, and always on loopback."""

    def handle(self):
        self.request.recv(64)
        self.request.sendall(b"\x05\x00")
        port = int.from_bytes(self.request.recv(512)[-2:])
        self.server.ports.add(port)
        with socket.create_connection(("127.0.0.1", port)) as site:
            self.request.sendall(b"\x05\x00\x00\x01" + bytes(6))
            other_end = {site: self.request, self.request: site}
            while chunk := (ready := select.select(other_end, [], [])[0][0]).recv(65536):
                other_end[ready].sendall(chunk)


@pytest.fixture
def site(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    with serving({"/tml/ATP_Database.csv": PLAYERS}, tmp_path, 2024) as site:
        yield site


@pytest.fixture
def proxy():
    with running(ThreadingTCPServer(("127.0.0.1", 0), Socks)) as server:
        server.ports, server.address = set(), f"127.0.0.1:{server.server_address[1]}"
        yield server


@pytest.mark.parametrize("scheme", ["socks5", "socks5h"])
def test_fetch_goes_through_a_socks_proxy(site, proxy, scheme, tmp_path, monkeypatch):
    monkeypatch.setenv("ALL_PROXY", f"{scheme}://{proxy.address}")
    fetch(site.settings)
    assert (tmp_path / "tml/ATP_Database.csv").read_bytes() == PLAYERS
    assert proxy.ports == {site.server_port}


def test_an_unsupported_proxy_is_named_without_its_password(site, proxy, monkeypatch):
    monkeypatch.setenv("ALL_PROXY", f"socks4://ada:secret@{proxy.address}")
    with pytest.raises(CourtcastError, match=r"ALL_PROXY \(socks4://\).*socks5h") as error:
        fetch(site.settings)
    assert "secret" not in str(error.value) and site.requests == []


@pytest.mark.parametrize("scheme", ["socks5h", "socks4"])
def test_prefect_on_loopback_is_reached_without_the_proxy(site, proxy, scheme, tmp_path, monkeypatch):
    for name in ("ALL_PROXY", "HTTP_PROXY"):
        monkeypatch.setenv(name, f"{scheme}://{proxy.address}")
    monkeypatch.setenv("PREFECT_API_URL", f"http://127.0.0.1:{site.server_port}/api")
    with prefect_server(tmp_path / "w.duckdb") as server:
        assert get_proxy(parse_uri(server.wait().replace("http", "ws"))) is None
    assert ([path for path, _ in site.requests], proxy.ports) == (["/api/health"], set())
