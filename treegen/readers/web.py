"""Asks a server for one file, with limits on its size and on the wait."""

import ssl
import sys
import time
from typing import Self

import tenacity
import urllib3
from urllib3.exceptions import HTTPError, LocationValueError

from lookup import InputError

PAUSE = 0.5  # seconds between two requests, and before the first retry
TIMEOUT = 10.0  # seconds
ATTEMPTS = 4

_LONGEST_WAIT = 60  # seconds: a server that asks for more is left alone until the next run
_PASSING_TROUBLES = {408, 429, 500, 502, 503, 504}
_NO_ISSUER = {2, 19, 20}  # OpenSSL's codes for a chain that ends in no root that it knows


class FetchError(InputError):
    """The server gave nothing usable. The message is a clause, to follow what was asked for."""


class _BusyError(HTTPError):
    """The server has a trouble that may pass, and asks to be left for `wait` seconds."""

    def __init__(self, status: int, wait: float) -> None:
        super().__init__(f"the server answered with status {status}")
        self.wait = wait


def is_valid_address(address: str) -> bool:
    try:
        parts = urllib3.util.parse_url(address)
    except LocationValueError:
        return False
    return parts.scheme in ("http", "https") and bool(parts.host)


class Client:
    """Makes one request after another, with a pause between. Use it in a `with` block."""

    def __init__(self, limit_bytes: int) -> None:
        self._limit_bytes = limit_bytes
        self._has_asked = False
        headers = {"Accept": "application/json, */*", "User-Agent": "wordle-treegen"}
        # urllib3's own retries would read an error's body without a limit, and would not cover a
        # reply that is cut short. With them off, it also follows no redirect.
        self._pool = urllib3.PoolManager(headers=headers, timeout=TIMEOUT, retries=False)
        self._retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception(_may_pass),
            stop=tenacity.stop_after_attempt(ATTEMPTS) | tenacity.stop_before_delay(_LONGEST_WAIT),
            wait=tenacity.wait_exponential(PAUSE) + tenacity.wait_exception(_wait_asked_for),
            sleep=time.sleep,
            reraise=True,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.clear()

    def get(self, address: str) -> bytes:
        """Return the body of the reply. Raises FetchError if there is none."""
        if not is_valid_address(address):
            raise FetchError("the address is malformed")
        if self._has_asked:
            time.sleep(PAUSE)
        self._has_asked = True
        try:
            return self._retrying(self._get, address)
        except HTTPError as error:
            raise FetchError(_cause(error)) from None

    def _get(self, address: str) -> bytes:
        deadline = time.monotonic() + TIMEOUT
        with self._pool.request("GET", address, preload_content=False) as reply:
            if reply.status in _PASSING_TROUBLES:
                raise _BusyError(reply.status, urllib3.Retry().get_retry_after(reply) or 0)
            if target := reply.get_redirect_location():
                raise FetchError(f"the server redirects to {target[:200]!r}")
            if reply.status != 200:
                raise FetchError(f"the server answered with status {reply.status}")
            body = bytearray()
            while piece := reply.read1(self._limit_bytes):
                body += piece
                if len(body) > self._limit_bytes:
                    raise FetchError(f"the reply is larger than {self._limit_bytes:,} bytes")
                if time.monotonic() > deadline:  # the library's timeout is for each piece
                    raise urllib3.exceptions.TimeoutError
            return bytes(body)


def _may_pass(error: BaseException) -> bool:
    return isinstance(error, HTTPError) and _bad_certificate(error) is None


def _wait_asked_for(error: BaseException) -> float:
    return error.wait if isinstance(error, _BusyError) else 0


def _bad_certificate(error: HTTPError) -> ssl.SSLCertVerificationError | None:
    return next((arg for arg in error.args if isinstance(arg, ssl.SSLCertVerificationError)), None)


def _cause(error: HTTPError) -> str:
    if isinstance(error, urllib3.exceptions.NewConnectionError):  # it is a TimeoutError too
        return f"cannot connect to the server ({error.__cause__})"
    if isinstance(error, urllib3.exceptions.TimeoutError):
        return f"no whole reply came within {TIMEOUT:g} seconds"
    if isinstance(error, urllib3.exceptions.ProtocolError):
        return "the reply broke off"
    if (certificate := _bad_certificate(error)) is None:
        return str(error)
    cause = f"the server's certificate cannot be verified ({certificate.verify_message})"
    if certificate.verify_code not in _NO_ISSUER:
        return cause
    version = "{}.{}".format(*sys.version_info)
    return (
        f"{cause}. Python may lack root certificates: on macOS, run "
        f'"/Applications/Python {version}/Install Certificates.command", and elsewhere install '
        "ca-certificates or name a bundle in SSL_CERT_FILE"
    )
