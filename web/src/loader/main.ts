import { listen, send, unmount } from "./frame";
import { applyStyles, attach, button, notice, panel, phone } from "./launcher";
import { ownKey } from "./storage";
import {
  api,
  close,
  followOtherPage,
  forget,
  fromFrame,
  resets,
  resume,
  sync,
  toggle,
} from "./widget";

function followBrowser(): void {
  addEventListener("storage", ({ key, newValue }) => {
    const own = ownKey(key);
    if (!own) return;
    send("stored", own, newValue);
    followOtherPage();
  });
  // A page back from the browser's cache has missed what other pages stored.
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    unmount();
    if (phone.matches) close();
    followOtherPage();
  });
  // A single-page app changes its URL unannounced, but the focus leaves it before each message.
  for (const type of ["blur", "popstate"]) addEventListener(type, sync);
  for (const type of ["resize", "scroll"]) visualViewport?.addEventListener(type, applyStyles);
  phone.onchange = sync;
  resets.onmessage = forget;
}

function show(): void {
  applyStyles();
  attach();
  new MutationObserver(attach).observe(document.documentElement, { childList: true });
  button.onclick = toggle;
  button.onkeydown = ({ key }) => {
    if (key === "Escape") close();
  };
  panel.oncancel = notice.onclick = close;
}

const waiting = window.Deskhand ?? [];
// Otherwise the script was included twice.
if (Array.isArray(waiting)) {
  window.Deskhand = api;
  listen(fromFrame);
  followBrowser();
  if (document.readyState === "loading") addEventListener("DOMContentLoaded", show);
  else show();
  waiting.forEach(api.push);
  resume();
}
