"""Asks a server for one day's word."""

import json
from datetime import date

from treegen.readers.records import quoted
from treegen.readers.web import Client, FetchError

MAX_REPLY_BYTES = 1 << 16


class Source(Client):
    """A server that answers for a day with an object that has `solution` and `print_date`.

    `address` holds {date}, which stands for the day, as in 2026-03-31.
    """

    def __init__(self, address: str) -> None:
        super().__init__(MAX_REPLY_BYTES)
        self._address = address

    def word_for(self, day: date) -> str:
        """Return the word for `day`, as the server spells it. Raises FetchError if that fails."""
        body = self.get(self._address.replace("{date}", str(day)))
        try:
            reply = json.loads(body)
        except (ValueError, RecursionError):
            raise FetchError("the reply is not JSON") from None
        match reply:
            case {"solution": str(word), "print_date": str(printed)}:
                if printed != str(day):
                    raise FetchError(f"the reply is for another day, {quoted(printed)}")
                return word
        raise FetchError("the reply lacks a `solution` or a `print_date`")
