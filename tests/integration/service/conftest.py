import pytest

from tests.official_client import build_client
from tests.serving import DEMO, make_articles, serving

TOKEN = "a-token-for-tests"


@pytest.fixture(scope="package")
def client(engine):
    """The `elasticsearch` package's client."""
    with build_client(engine.settings) as client:
        yield client


@pytest.fixture
def articles(client, settings, collection):
    return make_articles(client, f"{settings.prefix}_articles_{collection}")


@pytest.fixture(scope="package")
def people(esperson):
    """A collection that no test changes."""
    esperson.index(DEMO / "pages.jsonl", collection="served")
    esperson.load_records(DEMO / "people.csv", collection="served")
    return "served"


@pytest.fixture(scope="package")
def service(environment, people):
    with serving(environment, ESPERSON_WORKERS="1") as http:
        yield http


@pytest.fixture(scope="package")
def guarded(environment, people):
    """With a token, and small limits."""
    limits = {"ESPERSON_LIMIT_REQUEST_BYTES": "2000", "ESPERSON_LIMIT_BATCH": "3", "ESPERSON_SIZE": "5"}
    with serving(environment, ESPERSON_TOKEN=TOKEN, ESPERSON_WORKERS="1", **limits) as http:
        http.token = TOKEN
        yield http
