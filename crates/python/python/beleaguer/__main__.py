"""The `beleaguer` command."""

import signal
import sys
from contextlib import ExitStack

from . import _native
from .errors import BadInput


def main() -> None:
    # Python's own handler would not run until the command had ended.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    with ExitStack() as stack:

        def connect(address: str) -> "_native.Workers":
            try:
                from .dask import workers
            except ModuleNotFoundError as cause:
                raise BadInput(str(cause)) from cause
            return stack.enter_context(workers(address))

        status = _native.main(["beleaguer", *sys.argv[1:]], connect)
    sys.exit(status)


if __name__ == "__main__":
    main()
