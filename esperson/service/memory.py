"""Memory settings for a process that answers searches."""

import ctypes
import gc
import platform

_OBJECTS_BETWEEN_COLLECTIONS = 50_000
# By default glibc hands each large array back to the system, and a large search then spends about a tenth of its time
# in page faults. These are M_TRIM_THRESHOLD, M_MMAP_MAX and M_ARENA_MAX.
_MALLOC_OPTIONS = {-1: 256 << 20, -4: 0, -8: 1}


def spare_the_memory_manager() -> None:
    # What was imported lives for good, and a search's own objects are freed as it ends. Walking either is a pause.
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    if platform.libc_ver()[0] == "glibc":
        for option, value in _MALLOC_OPTIONS.items():
            ctypes.CDLL(None).mallopt(option, value)
