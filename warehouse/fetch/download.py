"""One conditional download, with bounded retries. It stays on the site that it was sent to."""

import time
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.metadata import version
from math import inf
from pathlib import Path

import httpx
from socksio import SOCKSError
from tenacity import RetryCallState, retry, retry_if_exception, stop_after_attempt

from courtcast.warehouse.fetch.proxies import require_usable_proxies
from courtcast.warehouse.sources.limits import MAX_FILE_BYTES

ATTEMPTS = 3
FIRST_PAUSE_SECONDS = 1.0
LONGEST_PAUSE_SECONDS = 30.0
SILENCE_SECONDS = 30.0
LONGEST_DOWNLOAD_SECONDS = 600.0
MOST_REDIRECTS = 3
_CONDITIONS = {"etag": "If-None-Match", "last-modified": "If-Modified-Since"}


class DownloadError(Exception):
    """This file could not be had. Asking again may help after `retry_after` seconds; by default, never."""

    def __init__(self, problem: str, retry_after: float = inf) -> None:
        super().__init__(problem)
        self.retry_after = retry_after


class SiteError(DownloadError):
    """The site is out of reach, failing or refusing us, so its other files should not be asked for."""


@dataclass(frozen=True)
class Reply:
    """`conditions` are the headers that ask, next time, for the file only if it has changed."""

    status: int
    conditions: dict[str, str]


def new_client() -> httpx.Client:
    require_usable_proxies()
    agent = f"courtcast/{version('courtcast')} (an open tennis forecasting warehouse)"
    return httpx.Client(headers={"User-Agent": agent}, timeout=SILENCE_SECONDS)


def _pause(attempt: RetryCallState) -> float:
    asked = getattr(attempt.outcome and attempt.outcome.exception(), "retry_after", None)
    return float(asked or FIRST_PAUSE_SECONDS * 2 ** (attempt.attempt_number - 1))


@retry(
    retry=retry_if_exception(lambda error: getattr(error, "retry_after", inf) <= LONGEST_PAUSE_SECONDS),
    stop=stop_after_attempt(ATTEMPTS),
    wait=_pause,
    reraise=True,
)
def download(client: httpx.Client, url: str, conditions: Mapping[str, str], target: Path) -> Reply:
    """Write the body to `target` if the status is 200. The other statuses returned are 304 and 404."""
    try:
        response = _get(client, url, conditions, target)
    except (httpx.InvalidURL, httpx.UnsupportedProtocol) as error:
        raise SiteError(f"{url} is not a web address") from error
    except (httpx.ConnectError, httpx.TimeoutException, httpx.ProxyError) as error:
        raise SiteError(f"it cannot be reached ({error or 'no answer in time'})", retry_after=0) from error
    except SOCKSError as error:
        raise SiteError("the proxy does not answer as a SOCKS5 proxy does") from error
    except httpx.RequestError as error:
        raise DownloadError(f"the download broke off ({error})", retry_after=0) from error
    if response.status_code in (200, 304, 404):
        found = {ask: response.headers[name] for name, ask in _CONDITIONS.items() if name in response.headers}
        return Reply(response.status_code, found)
    problem, asked = (
        f"it answered {response.status_code} {response.reason_phrase}",
        response.headers.get("retry-after", ""),
    )
    if response.status_code == 429 or response.is_server_error:
        raise SiteError(problem, retry_after=int(asked) if asked.isdecimal() else 0)
    raise SiteError(problem)


def _get(client: httpx.Client, url: str, conditions: Mapping[str, str], target: Path) -> httpx.Response:
    site = httpx.URL(url)
    for _ in range(MOST_REDIRECTS + 1):
        with client.stream("GET", url, headers=conditions) as response:
            if response.next_request is None:
                if response.status_code == 200:
                    _save(response, target)
                return response
        following = response.next_request.url
        if _origin(following) != _origin(site):
            raise DownloadError(f"it redirects to another site ({following.scheme}://{following.host})")
        url = str(following)
    raise DownloadError("it redirects in a circle")


def _origin(url: httpx.URL) -> tuple[str, str, int | None]:
    return url.scheme, url.host.removeprefix("www."), url.port


def _save(response: httpx.Response, target: Path) -> None:
    deadline = time.monotonic() + LONGEST_DOWNLOAD_SECONDS
    with target.open("wb") as file:
        for chunk in response.iter_bytes():
            file.write(chunk)
            if file.tell() > MAX_FILE_BYTES:
                raise DownloadError(f"it is larger than the limit of {MAX_FILE_BYTES // 10**6} MB")
            if time.monotonic() > deadline:
                raise DownloadError(f"it took more than {LONGEST_DOWNLOAD_SECONDS:.0f} seconds")
