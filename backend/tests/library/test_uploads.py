import asyncio
import io
from datetime import date

import openpyxl
import pytest

from deskhand.app.checking import records_in
from deskhand.kit import imports
from deskhand.library import upload_readings
from deskhand.library.uploading import MAX_UPLOAD_BYTES
from tests.support.deskhand import serving
from tests.support.documents import flowed_pdf, paragraph, word_file
from tests.support.knowledge import opened, preview, read, save, told, upload
from tests.support.staff import member

HEADER = "product_id,name,price,status,cost\n"
SPRING = HEADER + "2,Wool Rug,75,,31.17\n3,Vase,15,,\n4,Secret Chair,80,draft,\n5,Mirror,abc,,\n"


async def prices(staff):
    return {p["name"]: p["price"] for p in (await read(staff, "/knowledge/products"))["items"]}


async def test_a_preview_tells_all_and_changes_nothing_until_it_is_confirmed(host, ada, site):
    response = await preview(ada, "catalog", "spring.csv", SPRING)
    seen, file = response.json(), response.json()["file"]
    assert (file["format"], file["count"], file["drafts"]) == ("CSV, a plain catalogue", 2, 1)
    assert file["problems"]["first"] == ['row 5: the price "abc" is not a number']
    assert (seen["added"], seen["replaced"]["first"]) == (1, ["Wool Rug (2)"])
    assert "31.17" not in response.text
    assert "$90.00" in (await told(host, "how much is the Wool Rug?")).text

    await ada.post(f"/knowledge/uploads/{file['uploadId']}/confirm")
    assert "$75.00" in (await told(host, "how much is the Wool Rug?")).text
    assert (await told(host, "any vases?")).ids_in("products") == ["3"]
    assert (await told(host, "how much is the Secret Chair?")).ids_in("products") == []
    assert records_in(site.folder, None).problems == [
        'the upload spring.csv: row 5: the price "abc" is not a number'
    ]
    await ada.delete(f"/knowledge/uploads/{file['uploadId']}")
    assert await prices(ada) == {"Desk Lamp": "$40.00", "Wool Rug": "$90.00"}


async def test_an_upload_is_replaced_by_name_or_by_choice(ada):
    await upload(ada, "catalog", "a.csv", HEADER + "3,Vase,15,,\n4,Bowl,9,,\n")
    second = await upload(ada, "catalog", "a.csv", HEADER + "3,Vase,16,,\n")
    assert (second["supersedes"], second["removed"]["first"]) == (["a.csv"], ["Bowl (4)"])
    await upload(
        ada, "catalog", "b.csv", HEADER + "5,Jug,7,,\n", replaces=second["file"]["uploadId"]
    )
    assert set(await prices(ada)) == {"Jug", "Desk Lamp", "Wool Rug"}


async def test_a_broken_file_changes_nothing(ada):
    await upload(ada, "catalog", "a.csv", HEADER + "3,Vase,15,,\n")
    before = await prices(ada)
    causes = {
        ("a.csv", ""): "empty",
        ("a.csv", HEADER + "3,Vase,abc,,\n"): "no usable row",
        ("a.csv", HEADER + "3,Vase,€15,,\n"): "EUR",
        ("a.xlsx", "not a workbook"): "a.xlsx cannot be used",
        ("a.exe", "MZ"): "not supported",
        ("n" * 300 + ".csv", SPRING): "Rename it",
    }
    for (name, data), cause in causes.items():
        refusal = await preview(ada, "catalog", name, data)
        assert (refusal.status_code, cause in refusal.json()["error"]["message"]) == (422, True)
    assert await prices(ada) == before


async def test_a_later_change_to_the_folder_is_flagged_and_overwrites_nothing(ada, change_file):
    await upload(ada, "catalog", "a.csv", HEADER + "2,Wool Rug,75,,\n")
    await change_file("catalog/catalog.csv", "product_id,name,price\n2,Wool Rug,99\n")
    assert await prices(ada) == {"Wool Rug": "$75.00"}
    first, _ = (await read(ada, "/knowledge/files"))["page"]["items"][:2]
    assert "already used in the upload a.csv" in first["problems"]["first"][0]


async def test_articles_are_read_as_in_the_folder_and_leave_edits_in_force(host, ada):
    page = "<h1>Delivery</h1><h2>Europe</h2><p>Delivery to Spain takes 5 days.</p>"
    [sample] = (await upload(ada, "articles", "delivery.html", page))["articles"]
    assert (sample["id"], sample["sections"]["first"]) == ("delivery", ["Europe"])
    assert "5 days" in (await told(host, "how long does delivery to Spain take?")).text
    await save(ada, await opened(ada, "returns"), "Return within 90 days.")
    seen = await upload(ada, "articles", "returns.txt", "Return within 7 days.")
    assert seen["outranked"]["total"] == 1
    assert (await opened(ada, "returns"))["conflict"] == "file_changed"


async def test_binary_formats_arrive_whole(ada):
    text, workbook, sheet = "We mend zips within a week.", openpyxl.Workbook(), io.BytesIO()
    workbook.active.append(["question", "answer"])
    workbook.active.append(["Repairs?", text])
    workbook.save(sheet)
    files = {
        "a.docx": word_file(lambda document: document.add_paragraph(text)),
        "b.PDF": flowed_pdf([paragraph(text)]),
        "c.xlsx": sheet.getvalue(),
    }
    for name, data in files.items():
        assert (await upload(ada, "articles", name, data))["articles"][0]["excerpt"] == text


@pytest.mark.parametrize("name", ["../../up.md", "/tmp/up.md", "..\\up.md", "<b>é\0\n.md"])
def test_a_name_is_only_text(name):
    paths = []
    kind = type("Kind", (), {"folder": "articles", "read": staticmethod(paths.append)})
    upload_readings.read_upload(kind, name, b"text")
    assert (paths[0].parent.name, paths[0].suffix) == ("articles", ".md")


async def test_only_an_admin_may_send_a_large_body_and_not_one_over_the_limit(host, ada):
    large = HEADER + "".join(f"{n},Vase {n},15,,{'x' * 3000}\n" for n in range(10, 1010))
    assert (await preview(ada, "catalog", "a.csv", large)).json()["added"] == 1000

    async def status_before_the_body(staff, size):
        headers = "".join(f"{k}: {v}\r\n" for k, v in staff.headers.items())
        reader, writer = await asyncio.open_connection("127.0.0.1", host.http.base_url.port)
        target = "/api/console/knowledge/uploads?kind=catalog&name=a.csv"
        head = f"POST {target} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {size}\r\n{headers}"
        writer.write(f"{head}\r\n".encode())
        line = await reader.readline()
        writer.close()
        return int(line.split()[1])

    assert await status_before_the_body(ada, MAX_UPLOAD_BYTES + 1) == 413
    assert await status_before_the_body(await member(host), MAX_UPLOAD_BYTES) == 403


async def test_an_upload_outlasts_a_restart_and_is_read_again_when_its_sale_begins(
    site, monkeypatch
):
    sale = "product_id,name,price,sale_price,sale_start\n3,Vase,15,10,2090-01-15\n"
    async with serving(site) as host:
        await upload(await member(host, role="admin"), "catalog", "a.csv", sale)
    read_again = []
    real = upload_readings.read_upload
    monkeypatch.setattr(
        upload_readings, "read_upload", lambda *given: read_again.append(given[1]) or real(*given)
    )
    assert (len(records_in(site.folder, None).products.records), read_again) == (3, [])
    monkeypatch.setattr(imports, "today", lambda: date(2090, 1, 15))
    assert (len(records_in(site.folder, None).products.records), read_again) == (3, ["a.csv"])


async def test_products_are_searched_and_paged(ada):
    await upload(
        ada, "catalog", "a.csv", HEADER + "".join(f"v{n},Vase {n},9,,\n" for n in range(30))
    )
    last = await read(ada, "/knowledge/products", q="VASE", page=2)
    assert (last["total"], len(last["items"]), last["items"][0]["file"]) == (30, 5, "a.csv")
