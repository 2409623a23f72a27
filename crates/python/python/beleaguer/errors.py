"""The package's exceptions. Their messages are the command's."""

from collections.abc import Iterator
from contextlib import contextmanager


class Error(Exception):
    """The input was good but the work failed, as on a full disk."""


class BadInput(Error, ValueError):
    """Something that the caller can mend. Nothing has been written or changed."""


@contextmanager
def _needing(extra: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as cause:
        raise ModuleNotFoundError(f"{cause}. Install beleaguer again with its extra, [{extra}]") from cause
