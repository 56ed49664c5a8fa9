"""What plain Python needs to know of `lanes.py`, which cannot be imported without numba."""

from typing import Any

BLOCK = 128
STRIP = 32  # as many bytes as one of AVX2's registers holds
CACHE_LINE = 64

Lanes = Any  # inside compiled code: BLOCK or STRIP integers of one width
