"""An ASGI application, served from a thread of the test process so that it shares settings."""

import socket
from contextlib import contextmanager
from threading import Thread

import uvicorn

from tools.drills.processes import wait_for


@contextmanager
def serving(application):
    config = uvicorn.Config(
        application,
        lifespan="off",
        ws="none",
        log_config=None,
        log_level="warning",
        access_log=False,
        timeout_graceful_shutdown=0,
    )
    server = uvicorn.Server(config)
    with socket.create_server(("127.0.0.1", 0)) as listening:
        thread = Thread(target=server.run, args=[[listening]], daemon=True)
        thread.start()
        wait_for(lambda: server.started, "the server")
        yield f"http://localhost:{listening.getsockname()[1]}"
        server.should_exit = True
        thread.join()
