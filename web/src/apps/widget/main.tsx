import "../../ui/theme.css";
import "../../ui/controls.css";
import type { HostState } from "../../loader/bridge";
import { loadBusiness } from "../../runtime/business";
import { Store } from "../../runtime/store";
import { mount } from "../../ui/mount";
import { setLanguage } from "../../ui/phrases";
import { HostCart } from "./hostCart";
import { listenToHost, tellHost } from "./hostLink";
import { HostStorage } from "./hostStorage";
import { Session } from "./session";
import { WidgetApp } from "./WidgetApp";

const storage = new HostStorage((key, value) => tellHost("store", key, value));
const cart = new HostCart();
let host: Store<HostState> | undefined;
let session: Session | undefined;

listenToHost({
  start(state, stored, language) {
    setLanguage(language);
    for (const [key, value] of Object.entries(stored)) storage.receive(key, value as string);
    host = new Store(state);
    session = new Session(host, storage, cart);
    mount(<WidgetApp host={host} session={session} />);
  },
  state: (state) => host?.update(state),
  stored: (key, value) => storage.receive(key, value),
  ask: (text) => session?.ask(text),
  added: (callId, thrown) => cart.settle(callId, thrown),
});
tellHost("ready");
// A frame that only listens for replies can then open at once.
void loadBusiness();
