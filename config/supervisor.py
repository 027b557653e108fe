"""Keeps a few child processes running until it is told to stop."""

import ctypes
import logging
import multiprocessing
import os
import signal
import subprocess
import sys
import time
from collections.abc import Mapping
from threading import Thread

logger = logging.getLogger(__name__)

RESTART_DELAY = 3
GRACE_PERIOD = 10
PR_SET_PDEATHSIG = 1


def supervise(commands: Mapping[str, list[str]], env: Mapping[str, str]) -> None:
    """Run the named commands, restarting any that ends, until Ctrl-C or SIGTERM."""
    stop_signals: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda received, frame: stop_signals.append(received))

    children: dict[str, subprocess.Popen[bytes]] = {}
    start_at = dict.fromkeys(commands, 0.0)
    try:
        while not stop_signals:
            for name, command in commands.items():
                if name not in children:
                    if time.monotonic() >= start_at[name]:
                        children[name] = _start(command, env)
                elif (status := children[name].poll()) is not None and not stop_signals:
                    logger.error("The %s ended with status %s. Starting it again.", name, status)
                    del children[name]
                    start_at[name] = time.monotonic() + RESTART_DELAY
            time.sleep(0.2)
    finally:
        _stop(list(children.values()))


def end_with_web_server() -> None:
    """For granian's processes, which would outlive a killed granian and hold on to its port."""
    if parent := multiprocessing.parent_process():

        def watch() -> None:
            parent.join()
            os._exit(1)

        Thread(target=watch, name="parent", daemon=True).start()


def _start(command: list[str], env: Mapping[str, str]) -> subprocess.Popen[bytes]:
    on_linux = sys.platform == "linux"
    return subprocess.Popen(command, env=env, preexec_fn=_end_with_parent if on_linux else None)


def _end_with_parent() -> None:
    # Otherwise a supervisor ended by SIGKILL would leave a server holding the port.
    ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGTERM)


def _stop(children: list[subprocess.Popen[bytes]]) -> None:
    for child in children:
        child.terminate()
    for child in children:
        try:
            child.wait(GRACE_PERIOD)
        except subprocess.TimeoutExpired:
            child.kill()
            child.wait()
