"""No process outlives the one that started it, to hold the port or to run without its worker.

`python -m ops.tether PARENT_ID MODULE ARGUMENTS...` runs a module on those terms.
"""

import multiprocessing
import os
import runpy
import signal
import sys
import time
from threading import Thread


def command(module: str, *arguments: str) -> list[str]:
    return [sys.executable, "-P", "-m", __name__, str(os.getpid()), module, *arguments]


def end_with_web_server() -> None:
    """For the web server's own processes."""
    if parent := multiprocessing.parent_process():

        def watch() -> None:
            parent.join()
            os._exit(1)

        Thread(target=watch, name="parent", daemon=True).start()


def _stop_when_orphaned(parent_id: int) -> None:
    while os.getppid() == parent_id:
        time.sleep(0.5)
    os.kill(os.getpid(), signal.SIGTERM)


if __name__ == "__main__":
    _, parent_id, module, *arguments = sys.argv
    # Windows adopts no orphans, and itself ends every process of a console that is closed.
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, signal.SIG_IGN)  # The parent hears it too, and stops us.
        Thread(target=_stop_when_orphaned, args=[int(parent_id)], daemon=True).start()
    sys.argv = [module, *arguments]
    runpy.run_module(module, run_name="__main__")
