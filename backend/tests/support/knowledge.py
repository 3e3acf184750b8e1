"""What a support lead does on the console's Knowledge page."""

from urllib.parse import urlencode


async def told(host, question):
    """What a new shopper is told."""
    return await (await host.visitor()).ask(question)


async def read(staff, path, **params):
    return (await staff.get(path, **params)).raise_for_status().json()


async def opened(staff, article_id):
    return await read(staff, "/knowledge/article", id=article_id)


def address(article, action=""):
    query = urlencode({"id": article["id"], "version": article["version"]})
    return f"/knowledge/article{action}?{query}"


async def write(staff, title, content, **more):
    body = {"title": title, "content": content, **more}
    return (await staff.post("/knowledge/articles", body)).raise_for_status().json()


async def save(staff, article, content):
    return await staff.put(address(article), article["text"] | {"content": content})


async def preview(staff, kind, name, data, **more):
    params = {"kind": kind, "name": name, **more}
    return await staff.post("/knowledge/uploads", params=params, content=data)


async def upload(staff, kind, name, data, **more):
    """Gives the preview that was confirmed."""
    seen = (await preview(staff, kind, name, data, **more)).raise_for_status().json()
    (await staff.post(f"/knowledge/uploads/{seen['file']['uploadId']}/confirm")).raise_for_status()
    return seen
