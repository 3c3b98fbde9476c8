"""Gives Kibana and esperson users of their own, so that neither runs as the superuser. Safe to run again."""

import json
import os
from pathlib import Path

from esperson.settings import Settings
from esperson.store.engine import Engine

engine = Engine(Settings.from_environment())
role = json.loads(Path(__file__).with_name("role.json").read_text())

engine.request("POST", "/_security/user/kibana_system/_password", {"password": os.environ["KIBANA_PASSWORD"]})
engine.request("PUT", "/_security/role/esperson", role)
engine.request("PUT", "/_security/user/esperson", {"password": os.environ["SERVICE_PASSWORD"], "roles": ["esperson"]})
