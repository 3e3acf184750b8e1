"""Qdrant's REST routes in front of the client's own local mode. It is not the real server."""

from threading import Lock

from pydantic_core import to_jsonable_python
from qdrant_client import QdrantClient, models

from tests.support.json_server import Service

_PAGE = 3
"""Far fewer than a client asks for, so that paging is exercised."""


class QdrantStandIn(Service):
    def __init__(self):
        self.local = QdrantClient(":memory:")
        self._one_at_a_time = Lock()

    @property
    def counts(self):
        names = (collection.name for collection in self.local.get_collections().collections)
        return {name: self.local.count(name).count for name in names}

    def reply(self, method, path, body):
        with self._one_at_a_time:
            if "/points" in path and not self.local.collection_exists(path.split("/")[2]):
                return None
            result = self._result(method, path.strip("/").split("/")[1:], body)
        return {"result": to_jsonable_python(result), "status": "ok", "time": 0}

    def _result(self, method, route, body):
        local = self.local
        match method, route:
            case "GET", []:
                return local.get_collections()
            case "GET", [name, "exists"]:
                return {"exists": local.collection_exists(name)}
            case "PUT", [name]:
                asked = models.CreateCollection(**body)
                return local.create_collection(name, asked.vectors, asked.sparse_vectors)
            case "DELETE", [name]:
                return local.delete_collection(name)
            case "PUT", [name, "points"]:
                return local.upsert(name, models.PointsList(**body).points)
            case "POST", [name, "points", "delete"]:
                return local.delete(name, models.PointIdsList(**body))
            case "POST", [name, "points", "scroll"]:
                points, offset = local.scroll(name, limit=_PAGE, offset=body.get("offset"))
                return {"points": points, "next_page_offset": offset}
            case "POST", [name, "points", "query"]:
                return local.query_batch_points(name, [models.QueryRequest(**body)])[0]
        raise AssertionError(f"unexpected: {method} {route}")
