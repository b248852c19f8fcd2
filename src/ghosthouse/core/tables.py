"""A record's link to a table whose size is known only when the program runs.

Kernels could take the table as an argument, but every function in between would then pass it on.
"""

import numpy as np

from ghosthouse.core.kernel import kernel, unsigned, widened
from ghosthouse.core.pointers import Link, follow

_NUMBER = np.dtype(np.int16)


@kernel
def look_up(table: Link, index: int) -> int:
    """One of the 16-bit integers that a link leads to."""
    return widened(follow(table, _NUMBER)[unsigned(index)])
