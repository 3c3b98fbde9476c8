"""The HTTP service and the web page: a thin layer over `Esperson`."""
