"""An OpenAI-compatible embeddings endpoint."""

from deskhand.app.site import cache_folder
from deskhand.knowledge.embedder import load_embedder
from tests.support.json_server import Service


class Embeddings(Service):
    """The built-in model's vectors with a constant added, so that, as with many real models,
    they have another size and even unrelated texts have a cosine of 0.8."""

    def __init__(self):
        self.texts = []

    @property
    def settings(self):
        return f'[search]\nembedder = "shifted"\nembedder_url = "{self.url}/v1"'

    def reply(self, _method, path, body):
        assert (path, body["model"]) == ("/v1/embeddings", "shifted")
        self.texts += body["input"]
        vectors = load_embedder(cache_folder()).vectors(body["input"])
        data = [{"index": n, "embedding": [*v.tolist(), 2.0]} for n, v in enumerate(vectors)]
        return {"data": data[::-1]}
