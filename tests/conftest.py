import os

from hypothesis import settings

# As on the command line: BLAS threads would only spin on cores that the engine needs.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=100)
settings.load_profile("seeded")
