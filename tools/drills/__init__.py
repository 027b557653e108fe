"""Checks that run the real server and use it over HTTP, as a browser would."""
