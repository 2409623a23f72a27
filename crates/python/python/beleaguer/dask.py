"""Long runs on Dask. Workers need only this package, and the scheduler not even that: a task holds all its files."""

import logging
import os
import subprocess
import sys
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from .errors import BadInput, Error, _needing

with _needing("dask"):
    from dask.system import CPU_COUNT
    from distributed import Client, Future, LocalCluster

_RECOUNT_SECONDS = 5
_WAIT_SECONDS = 0.25
_CONNECT_SECONDS = 10


def _by_value() -> Callable[[str], str]:
    """A local function is pickled whole. A module's would be imported by the scheduler, which then fails in silence."""

    def games(task: str) -> str:
        """Runs on a worker, where Dask's dashboard shows it by this name."""
        try:
            from beleaguer._native import work
        except ImportError as cause:
            import socket

            raise RuntimeError(f"a worker on {socket.gethostname()} needs the beleaguer package: {cause}") from None
        return work(task)

    return games


class Workers:
    """Hands tasks to a client, and gives back their results in order. Dask runs a lost worker's tasks again."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._futures: deque[Future[str]] = deque()
        self._games = _by_value()
        self._threads = 0
        self._has_warned = False
        self._counted_at = -float("inf")

    def capacity(self) -> int:
        if time.monotonic() > self._counted_at + _RECOUNT_SECONDS:
            self._threads, self._counted_at = sum(self._client.nthreads().values()), time.monotonic()
        return self._threads

    def submit(self, task: str) -> None:
        self._futures.append(self._client.submit(self._games, task, pure=False))

    def collect(self) -> str | None:
        try:
            result: str = self._futures[0].result(timeout=_WAIT_SECONDS)
        except TimeoutError:
            if not self.capacity() and not self._has_warned:
                self._has_warned = True
                warnings.warn("the Dask cluster has no workers, so this waits for some", stacklevel=1)
            return None
        self._futures.popleft()
        return result

    def abandon(self) -> None:
        """Dask forgets a task once nobody holds its future."""
        self._futures.clear()


@contextmanager
def workers(where: Client | str) -> Iterator[Workers]:
    """From a client, a scheduler's address, or `local` or `local:N` for so many processes on this machine."""
    if not isinstance(where, Client | str):
        raise BadInput(f'dask takes a Client, an address or "local:N", not {where!r}')
    with ExitStack() as stack:
        connected = Workers(_connect(where, stack) if isinstance(where, str) else where)
        stack.callback(connected.abandon)
        yield connected


def _connect(address: str, stack: ExitStack) -> Client:
    kind, _, count = address.partition(":")
    if kind == "local":
        if count and not (count.isdecimal() and 1 <= int(count) <= 1024):
            raise BadInput(f"local:N takes 1 to 1024 processes, not `{count}`")
        return _local(int(count) if count else CPU_COUNT, stack)
    try:
        client: Client = stack.enter_context(Client(address, timeout=_CONNECT_SECONDS, set_as_default=False))
    except (OSError, ValueError) as cause:
        raise BadInput(f"cannot reach a Dask scheduler at `{address}`: {cause}") from cause
    return client


def _local(count: int, stack: ExitStack) -> Client:
    """Dask's own local workers would run the caller's script again, and would be struck by its Ctrl-C.

    These are the `dask worker` command, in a session of their own. They end by themselves if the scheduler dies.
    """
    place: dict[str, Any] = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    cluster = stack.enter_context(LocalCluster(n_workers=0, silence_logs=logging.CRITICAL, **place))
    client: Client = stack.enter_context(Client(cluster, set_as_default=False))
    command = [sys.executable, "-m", "dask", "worker", cluster.scheduler_address, f"--nworkers={count}", "--nthreads=1"]
    command += [f"--{key.replace('_', '-')}={value}" for key, value in place.items()]
    command += ["--no-dashboard", f"--death-timeout={_CONNECT_SECONDS}"]
    quiet = os.environ | {"DASK_LOGGING__DISTRIBUTED": "critical"}
    process = stack.enter_context(subprocess.Popen(command, env=quiet, start_new_session=True))
    stack.callback(process.terminate)
    while len(client.nthreads()) < count:
        if process.poll() is not None:
            raise Error(f"the local Dask workers ended with status {process.returncode}")
        time.sleep(_WAIT_SECONDS)
    return client
