"""Keeps a few child processes running until it is told to stop."""

import logging
import signal
import subprocess
import sys
import time
from collections.abc import Mapping

from ops.stopping import STOP_SIGNALS

logger = logging.getLogger(__name__)

RESTART_DELAY = 3
GRACE_PERIOD = 10


def supervise(commands: Mapping[str, list[str]], env: Mapping[str, str]) -> None:
    """Run the named commands, restarting any that ends, until a signal says to stop."""
    stop_signals: list[int] = []
    for number in _stop_signals():
        signal.signal(number, lambda received, frame: stop_signals.append(received))

    children: dict[str, subprocess.Popen[bytes]] = {}
    start_at = dict.fromkeys(commands, 0.0)
    try:
        while not stop_signals:
            for name, command in commands.items():
                if name not in children:
                    if time.monotonic() >= start_at[name]:
                        children[name] = subprocess.Popen(command, env=env)
                elif (status := children[name].poll()) is not None and not stop_signals:
                    logger.error("The %s ended with status %s. Starting it again.", name, status)
                    del children[name]
                    start_at[name] = time.monotonic() + RESTART_DELAY
            time.sleep(0.2)
    finally:
        _stop(list(children.values()))


def _stop_signals() -> list[int]:
    if sys.platform == "win32":
        return [*STOP_SIGNALS]
    under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
    return [*STOP_SIGNALS, *([] if under_nohup else [signal.SIGHUP])]


def _stop(children: list[subprocess.Popen[bytes]]) -> None:
    for child in children:
        child.terminate()
    for child in children:
        try:
            child.wait(GRACE_PERIOD)
        except subprocess.TimeoutExpired:
            child.kill()
            child.wait()
