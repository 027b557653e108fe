"""`THOROUGH=1 scripts/test` runs at full size what is usually cut down for speed."""

import os

THOROUGH = bool(os.environ.get("THOROUGH"))
