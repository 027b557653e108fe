"""Shortcuts past Django's query builder, for the few paths that make most of the traffic.

Building a query costs Django several times what running it costs the database.
"""

from compiled_sql.reads import compiled
from compiled_sql.writes import insert_unless_there, update_row

__all__ = ["compiled", "insert_unless_there", "update_row"]
