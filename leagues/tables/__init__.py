"""Tables, fixtures and results, worked out from the current results."""
