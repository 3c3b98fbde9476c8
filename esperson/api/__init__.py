"""The `Esperson` class, and the jobs that it joins."""
