"""The `elasticsearch` package's client, made to speak to Elasticsearch 8 and to OpenSearch too."""

import orjson
from elastic_transport import HttpHeaders, Urllib3HttpNode
from elasticsearch import Elasticsearch
from elasticsearch.serializer import JsonSerializer, NdjsonSerializer
from urllib3.util import parse_url

from esperson.store.addresses import addresses, authorization_of


class _AnyServerNode(Urllib3HttpNode):
    """Sends plain media types, and supplies the product header that OpenSearch lacks."""

    def perform_request(self, method, target, body=None, headers=None, **options):
        plain = HttpHeaders(headers or {})
        for name in ("accept", "content-type"):
            if name in plain:
                plain[name] = plain[name].replace("vnd.elasticsearch+", "").partition(";")[0]
        response = super().perform_request(method, target, body, plain, **options)
        response.meta.headers["x-elastic-product"] = "Elasticsearch"
        response.meta.headers.pop("warning", None)
        return response


class _Json(JsonSerializer):
    json_dumps, json_loads = staticmethod(orjson.dumps), staticmethod(orjson.loads)


class _Ndjson(NdjsonSerializer):
    json_dumps = staticmethod(orjson.dumps)


def build_client(settings):
    urls = [parse_url(url) for url in addresses(settings)]
    return Elasticsearch(
        [url._replace(port=url.port or (443 if url.scheme == "https" else 80)).url for url in urls],
        node_class=_AnyServerNode,
        serializers={"application/json": _Json(), "application/x-ndjson": _Ndjson()},
        request_timeout=settings.timeout,
        connections_per_node=40,
        headers=authorization_of(settings),
        **({"ca_certs": str(settings.ca_file)} if settings.ca_file else {}),
    )
