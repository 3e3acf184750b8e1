"""What a Word document's styles say of its text: which is hidden, and which is a heading."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, tostring

from defusedxml.ElementTree import fromstring

_HEADING_NAME = re.compile(r"heading (\d)")
_CONTENTS_NAME = re.compile(r"toc (?:\d|heading)")
_OFF = ("0", "false", "off")
_BODY_TEXT_LEVEL = "9"


class Styles:
    def __init__(self, xml: bytes) -> None:
        self._styles = {_attribute(s, "styleId"): s for s in fromstring(xml).iterfind("{*}style")}
        self.hidden = {name for name in self._styles if _is_on(self._setting(name, "rPr/vanish"))}

    def mammoth_rules(self) -> Iterator[str]:
        for style_id, style in self._styles.items():
            name = _value(style, "name")
            html = self._html_of(style_id, name.lower())
            if html and name and not re.search(r"['\\\n]", name):
                yield f"p[style-name='{name}'] => {html}"

    def _html_of(self, style_id: str, name: str) -> str | None:
        if _CONTENTS_NAME.fullmatch(name):
            return "!"
        if name in ("title", "subtitle"):
            return "h1:fresh" if name == "title" else "p:fresh"
        if numbered := _HEADING_NAME.fullmatch(name):
            return f"h{min(int(numbered[1]) + 1, 6)}:fresh"
        level = _attribute(self._setting(style_id, "pPr/outlineLvl"), "val")
        if level.isdecimal() and level != _BODY_TEXT_LEVEL:
            return f"h{min(int(level) + 2, 6)}:fresh"
        return "p:fresh > strong" if _is_on(self._setting(style_id, "rPr/b")) else None

    def _setting(self, style_id: str, path: str) -> Element | None:
        """The style's own, or else that of the nearest style that it is based on."""
        seen = set()
        while style_id in self._styles and style_id not in seen:
            seen.add(style_id)
            if (found := _find(self._styles[style_id], path)) is not None:
                return found
            style_id = _value(self._styles[style_id], "basedOn")
        return None


def without_hidden_text(xml: bytes, styles: Styles) -> bytes:
    part = fromstring(xml)
    for paragraph in part.iterfind(".//{*}p"):
        inherited = _value(paragraph, "pPr/pStyle") in styles.hidden
        for run in paragraph.findall(".//{*}r"):
            own = _find(run, "rPr/vanish")
            by_style = inherited or _value(run, "rPr/rStyle") in styles.hidden
            if (by_style if own is None else _is_on(own)) or _is_on(_find(run, "rPr/dstrike")):
                # A field's start and end must stay paired.
                run[:] = run.findall("{*}fldChar")
    return bytes(tostring(part, encoding="utf-8"))


def _find(element: Element, path: str) -> Element | None:
    return element.find("/".join(f"{{*}}{step}" for step in path.split("/")))


def _value(element: Element, path: str) -> str:
    return _attribute(_find(element, path), "val")


def _attribute(element: Element | None, name: str) -> str:
    """In any namespace: strict documents use another than the usual one."""
    attributes = {} if element is None else element.attrib
    return next((value for key, value in attributes.items() if key.endswith(f"}}{name}")), "")


def _is_on(setting: Element | None) -> bool:
    return setting is not None and _attribute(setting, "val") not in _OFF
