"""How many threads or processes to use."""

import os

from gramend.errors import GramendError


def job_count(jobs: int | None) -> int:
    """`jobs` itself, or for None the number of cores that this process may use."""
    if jobs is None:
        usable = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else ()
        return len(usable) or os.cpu_count() or 1
    if jobs < 1:
        raise GramendError(f"jobs must be 1 or more, not {jobs}")
    return jobs
