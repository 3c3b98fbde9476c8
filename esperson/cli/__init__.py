"""The command line: a thin layer over the API. Commands import it late, so that `--help` is quick."""
