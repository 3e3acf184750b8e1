/** All that the widget draws in the shop's page: the button, its badge, and the frame's panel. */

import css from "./launcher.css?inline";
import { look } from "./settings";

export function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  parent: ParentNode,
  properties?: Partial<HTMLElementTagNameMap[Tag]>,
): HTMLElementTagNameMap[Tag] {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

export const phone = matchMedia("(max-width:520px),(max-height:520px)");
export const host = document.createElement("deskhand-widget");
const root = host.attachShadow({ mode: "open" });
// A popover is in the top layer, which no z-index or transform of the page reaches.
const layer = create("div", root, { popover: "manual", lang: look.language });
export const button = create("button", layer);
export const panel = create("dialog", layer, { ariaLabel: look.label });
export const notice = create("p", layer, { role: "alert" });
const badge = create("b", button);
// A strict content policy forbids style elements and attributes, but not a constructed sheet.
const sheet = new CSSStyleSheet();
root.adoptedStyleSheets = [sheet];

/** On a phone the panel fills what the keyboard leaves, which iOS keeps out of CSS units. */
export function applyStyles(): void {
  const { scale, offsetTop, height } = visualViewport as VisualViewport;
  const fit = scale < 1.01 ? `dialog:modal{top:${offsetTop}px;height:${height}px}` : "";
  // Not through custom properties, which the page's own would reach.
  sheet.replaceSync(
    `${css}button,dialog,p{color-scheme:light dark;${look.position}:20px}button{background:${look.color};color:${look.onColor}}${fit}`,
  );
}

/** Beside the body and not in it, so that a page can swap its body without ending the chat. */
export function attach(): void {
  if (host.isConnected) return;
  document.documentElement.append(host);
  (layer as Partial<HTMLElement>).showPopover?.();
}

export function draw(isOpen: boolean, isReady: boolean, unread: number): void {
  const isShown = isOpen && isReady;
  const isModal = isShown && phone.matches;
  button.ariaLabel = unread ? `${look.label}. ${look.unread} ${unread}` : look.label;
  button.ariaExpanded = `${isShown}`;
  button.ariaBusy = `${isOpen && !isReady}`;
  badge.textContent = unread ? `${unread}` : "";
  if (isModal !== panel.matches(":modal")) {
    panel.close();
    if (isModal) panel.showModal();
  }
  // Unlike `show()`, this leaves the focus where it is.
  panel.open = isShown;
}
