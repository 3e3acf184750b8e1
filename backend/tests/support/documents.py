"""Help files for tests, and what a reader makes of them."""

import io

import docx
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph, SimpleDocTemplate

from deskhand.knowledge.article_files import read_articles
from deskhand.knowledge.passages import passages_of


def read_file(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_articles(path)


def sections(imported):
    """The one article's sentences, by section."""
    (article,) = imported.records
    found = {}
    for passage in passages_of(article):
        found.setdefault(passage.section, []).extend(passage.sentences)
    return found


def word_file(fill):
    document, file = docx.Document(), io.BytesIO()
    fill(document)
    document.save(file)
    return file.getvalue()


def paragraph(text, style="BodyText", **options):
    return Paragraph(text, getSampleStyleSheet()[style], **options)


def flowed_pdf(story, on_page=lambda canvas, document: None):
    file = io.BytesIO()
    SimpleDocTemplate(file).build(story, onFirstPage=on_page, onLaterPages=on_page)
    return file.getvalue()


def drawn_pdf(*pages, **options):
    """Each page is a function that draws on the canvas."""
    file = io.BytesIO()
    canvas = Canvas(file, **options)
    for draw in pages:
        draw(canvas)
        canvas.showPage()
    canvas.save()
    return file.getvalue()
