"""Asks a server for one day's word."""

import json
import time
from datetime import date
from typing import Self

import tenacity
import urllib3
from urllib3.exceptions import HTTPError, LocationValueError

from lookup import InputError
from treegen.readers.records import quoted

PAUSE = 0.5  # seconds between two requests, and before the first retry
TIMEOUT = 10.0  # seconds
ATTEMPTS = 4
MAX_REPLY_BYTES = 1 << 16

_DATE = "{date}"
_LONGEST_WAIT = 60  # seconds: a server that asks for more is left alone until the next run
_PASSING_TROUBLES = {408, 429, 500, 502, 503, 504}


class FetchError(InputError):
    """The server gave no usable word for a day."""


class _BusyError(HTTPError):
    """The server has a trouble that may pass, and asks to be left for `wait` seconds."""

    def __init__(self, status: int, wait: float) -> None:
        super().__init__(f"the server answered with status {status}")
        self.wait = wait


class Source:
    """A server that answers for a day with an object that has `solution` and `print_date`.

    `address` holds {date}, which stands for the day, as in 2026-03-31. Use it in a `with` block.
    """

    def __init__(self, address: str) -> None:
        _check_address(address)
        self._address = address
        self._has_asked = False
        headers = {"Accept": "application/json", "User-Agent": "wordle-treegen"}
        # urllib3's own retries would read an error's body without a limit, and would not cover a
        # reply that is cut short. With them off, it also follows no redirect.
        self._pool = urllib3.PoolManager(headers=headers, timeout=TIMEOUT, retries=False)
        self._retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(HTTPError),
            stop=tenacity.stop_after_attempt(ATTEMPTS) | tenacity.stop_before_delay(_LONGEST_WAIT),
            wait=tenacity.wait_exponential(PAUSE) + tenacity.wait_exception(_wait_asked_for),
            sleep=time.sleep,
            reraise=True,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.clear()

    def word_for(self, day: date) -> str:
        """Return the word for `day`, as the server spells it. Raises FetchError if that fails."""
        if self._has_asked:
            time.sleep(PAUSE)
        self._has_asked = True
        try:
            body = self._retrying(self._get, self._address.replace(_DATE, day.isoformat()))
        except HTTPError as error:
            raise FetchError(_cause(error)) from None
        return _word_in(body, day)

    def _get(self, address: str) -> bytes:
        deadline = time.monotonic() + TIMEOUT
        with self._pool.request("GET", address, preload_content=False) as reply:
            if reply.status in _PASSING_TROUBLES:
                raise _BusyError(reply.status, urllib3.Retry().get_retry_after(reply) or 0)
            if target := reply.get_redirect_location():
                raise FetchError(f"the server redirects to {target[:200]!r}")
            if reply.status != 200:
                raise FetchError(f"the server answered with status {reply.status}")
            body = b""
            while piece := reply.read1(MAX_REPLY_BYTES):
                body += piece
                if len(body) > MAX_REPLY_BYTES:
                    raise FetchError(f"the reply is larger than {MAX_REPLY_BYTES:,} bytes")
                if time.monotonic() > deadline:  # the library's timeout is for each piece
                    raise urllib3.exceptions.TimeoutError
            return body


def _check_address(address: str) -> None:
    try:
        parts = urllib3.util.parse_url(address.replace(_DATE, date.min.isoformat()))
        is_web_address = parts.scheme in ("http", "https") and bool(parts.host)
    except LocationValueError:
        is_web_address = False
    if not is_web_address or _DATE not in address:
        raise InputError(
            f"--source must be an http or https address that holds {_DATE}, "
            f"such as 'https://example.org/days/{_DATE}.json'."
        )


def _wait_asked_for(error: BaseException) -> float:
    return error.wait if isinstance(error, _BusyError) else 0


def _cause(error: HTTPError) -> str:
    if isinstance(error, urllib3.exceptions.NewConnectionError):  # it is a TimeoutError too
        return f"cannot connect to the server ({error.__cause__})"
    if isinstance(error, urllib3.exceptions.TimeoutError):
        return f"no whole reply came within {TIMEOUT:g} seconds"
    if isinstance(error, urllib3.exceptions.ProtocolError):
        return "the reply broke off"
    return str(error)


def _word_in(body: bytes, day: date) -> str:
    try:
        reply = json.loads(body)
    except (ValueError, RecursionError):
        raise FetchError("the reply is not JSON") from None
    match reply:
        case {"solution": str(word), "print_date": str(printed)}:
            if printed != day.isoformat():
                raise FetchError(f"the reply is for another day, {quoted(printed)}")
            return word
    raise FetchError("the reply lacks a `solution` or a `print_date`")
