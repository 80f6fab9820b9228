"""Where the program starts. It imports almost nothing, so that Ctrl-C is handled from the first moment."""

import gc
import os
import signal

INTERRUPTED = 130
INTERRUPTED_LINE = "compound-finder: interrupted"


def start() -> None:
    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:
        signal.signal(signal.SIGINT, _stop_at_once)
    # Libraries make objects by the hundred thousand as they load. Searching these for garbage, again and again
    # and once more at exit, would slow every short command.
    gc.set_threshold(100_000)
    from compound_finder.cli.main import main

    try:
        main()
    finally:
        gc.freeze()


def _stop_at_once(*_: object) -> None:
    """There is nothing to tidy up yet, and a library that is being imported may swallow an exception."""
    os.write(2, f"{INTERRUPTED_LINE}\n".encode())
    os._exit(INTERRUPTED)
