from esperson.cli.main import run

run()
