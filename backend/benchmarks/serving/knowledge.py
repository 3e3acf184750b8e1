"""Staff looking after what the assistant knows."""

from benchmarks.serving.caller import Caller, unique
from benchmarks.wide.business import articles, products
from benchmarks.wide.table import expect

_ARTICLE = "/knowledge/article"


def browse(call: Caller) -> None:
    size, about = call.installation.size, call.writer.subject()
    expect(call.staff("GET /knowledge/articles")["page"]["total"] >= size.articles, "few articles")
    expect(call.staff("GET /knowledge/articles", case="search", q="refund")["page"]["items"], about)
    expect(call.staff("GET /knowledge/products", page=2)["total"] >= size.products, "few products")
    expect(call.staff("GET /knowledge/products", case="search", q=about["brand"])["items"], about)
    expect(call.staff("GET /knowledge/files")["page"]["items"], "no files")
    article = call.writer.choice(articles(size))
    expect(call.staff(f"GET {_ARTICLE}", id=article["id"])["title"] == article["title"], article)
    expect(
        call.staff("POST /knowledge/preview", {"content": article["content"]})["content"], article
    )
    tried = call.staff("POST /rehearsals", {"question": call.writer.policy_question()})
    expect(tried["answer"], tried)


def write(call: Caller) -> None:
    new = call.staff("POST /knowledge/articles", _draft(call))
    call.staff(f"DELETE {_ARTICLE}", id=new["id"], version=new["version"])
    key = call.writer.choice(articles(call.installation.size))["id"]
    edited = call.staff(f"PUT {_ARTICLE}", draft := _draft(call), **_latest(call, key))
    expect(edited["title"] == draft["title"], edited)
    call.staff(f"POST {_ARTICLE}/revert", **_latest(call, key))
    for is_hidden in True, False:
        call.staff(f"PATCH {_ARTICLE}", {"isHidden": is_hidden}, **_latest(call, key))


def upload(call: Caller) -> None:
    """Ten more products, however many there are."""
    some = call.writer.sample(products(call.installation.size), 10)
    rows = "".join(f"{unique()},{product.name} Refurbished,{product.price}\n" for product in some)
    file = f"id,name,price\n{rows}".encode()
    preview = call.staff("POST /knowledge/uploads", file, kind="catalog", name=f"{unique()}.csv")
    expect(preview["added"] == len(some), preview)
    call.staff("POST /knowledge/uploads/{upload_id}/confirm", upload_id=preview["file"]["uploadId"])
    call.staff("DELETE /knowledge/uploads/{upload_id}", upload_id=preview["file"]["uploadId"])


def read_gaps(call: Caller) -> None:
    gap = {"gap_id": call.staff("GET /gaps")["page"]["items"][0]["id"]}
    expect((detail := call.staff("GET /gaps/{gap_id}", **gap))["examples"], detail)
    call.staff("POST /gaps/{gap_id}/dismiss", **gap)
    call.staff("POST /gaps/{gap_id}/reopen", **gap)


def answer_a_gap(call: Caller) -> None:
    """The most frequent that is still open."""
    gap = {"gap_id": call.peek("/gaps")["page"]["items"][0]["id"]}
    answer = {"article": _draft(call), "seenUntil": 2**32}
    call.staff("POST /gaps/{gap_id}/answer", answer, **gap)
    proofs = call.staff("POST /gaps/{gap_id}/rehearsals", **gap)
    expect(any(proof["citesArticle"] for proof in proofs), proofs)


def _draft(call: Caller) -> dict[str, str]:
    content = call.writer.fill("Ask {person} at our {city} branch, who answers in {small} days.")
    return {"title": f"Notice {unique()}", "content": content}


def _latest(call: Caller, article_id: str) -> dict[str, str]:
    return {"id": article_id, "version": call.peek(_ARTICLE, id=article_id)["version"]}
