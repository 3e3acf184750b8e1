"""Removes from HTML what a reader of the page would never see."""

import re
from collections.abc import Iterable, Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

_NOT_TEXT = "script,style,template,noscript,iframe,object,svg,canvas,dialog,select,textarea,input"
_HIDDEN = (
    "[hidden],[aria-hidden=true],.hidden,.hide,.d-none,.sr-only,.visually-hidden,.visuallyhidden,"
    ".screen-reader-text"
)
_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden|mso-hide\s*:\s*all", re.I)
_FOLDED_CLASS = re.compile(r"accordion|collaps|faq|answer|tab-?(?:pane|content)|\w:block", re.I)
_CSS_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
_SIMPLE_SELECTOR = re.compile(r"[.#][A-Za-z_][\w-]*")


def visible(html: str) -> LexborHTMLParser:
    """Folded answers stay, since a click would show them."""
    page = LexborHTMLParser(html)
    openable = _openable_ids(page)
    styled = [n for n in page.css("body [style]") if _HIDING_STYLE.search(attribute(n, "style"))]
    selectors = ",".join([_HIDDEN, *_hidden_by_style_sheets(page)])
    hidden = [*page.css(f"body :is({selectors})"), *styled]
    controls = [button for button in page.css("button") if not _is_toggle(button)]
    remove([*(n for n in hidden if not _is_folded(n, openable)), *controls, *page.css(_NOT_TEXT)])
    return page


def attribute(node: LexborNode | None, name: str) -> str:
    return (node.attributes.get(name) or "").strip() if node else ""


def remove(nodes: Iterable[LexborNode]) -> None:
    for node in {node.mem_id: node for node in nodes}.values():
        node.decompose(recursive=False)


def _openable_ids(page: LexborHTMLParser) -> set[str]:
    controls = page.css("[aria-controls]")
    return {name for control in controls for name in attribute(control, "aria-controls").split()}


def _is_folded(node: LexborNode, openable: set[str]) -> bool:
    return (
        attribute(node, "id") in openable
        or attribute(node, "hidden") == "until-found"
        or attribute(node, "role") == "tabpanel"
        or (node.tag not in ("span", "i") and bool(_FOLDED_CLASS.search(attribute(node, "class"))))
        or _follows_a_toggle(node)
    )


def _follows_a_toggle(node: LexborNode) -> bool:
    before = node.prev
    while before is not None and not before.is_element_node:
        before = before.prev
    return before is not None and before.tag == "button" and _is_toggle(before)


def _is_toggle(button: LexborNode) -> bool:
    """It unfolds an answer, and does not open a menu or do something."""
    return not attribute(button, "aria-haspopup") and bool(
        attribute(button, "aria-expanded")
        or attribute(button, "aria-controls")
        or _FOLDED_CLASS.search(attribute(button, "class"))
    )


def _hidden_by_style_sheets(page: LexborHTMLParser) -> set[str]:
    """Classes and ids that one of the page's own rules hides, and that none shows again."""
    hidden: set[str] = set()
    shown: set[str] = set()
    for sheet in page.css("style:not([media*=print])"):
        for selectors, declarations, is_conditional in _rules(sheet.text()):
            if not _HIDING_STYLE.search(declarations):
                shown.update(_SIMPLE_SELECTOR.findall(selectors) * ("display" in declarations))
            elif not is_conditional:
                hidden.update(selector.strip() for selector in selectors.split(","))
    return set(filter(_SIMPLE_SELECTOR.fullmatch, hidden - shown))


def _rules(css: str) -> Iterator[tuple[str, str, bool]]:
    """Selectors, declarations, and whether the rule is inside another, such as @media."""
    depth = 0
    for chunk in _CSS_COMMENT.sub("", css).split("}"):
        *openers, declarations = chunk.split("{")
        depth += len(openers)
        if openers:
            yield openers[-1].rpartition(";")[2], declarations, depth > 1
        depth = max(0, depth - 1)
