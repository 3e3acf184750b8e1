import { Search } from "lucide-react";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { navigate } from "../../runtime/console/location";
import { useShortcuts } from "../../ui/console/useShortcuts";
import { urlOf, type View } from "./lists";
import { moveAmongRows } from "./rowFocus";

const PAUSE_MS = 200;

export function SearchBox({ view }: { view: View }) {
  const input = useRef<HTMLInputElement>(null);
  // What is typed leads the address by a moment.
  const [typed, setTyped] = useState<string>();
  useShortcuts({ "/": () => input.current?.focus() });

  const search = useEffectEvent((text: string) => {
    navigate(urlOf({ ...view, search: text }), { replace: view.search !== "" });
    setTyped(undefined);
  });
  useEffect(() => {
    if (typed === undefined) return;
    const timer = setTimeout(() => search(typed), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);

  return (
    <div className="inbox-search" role="search">
      <Search />
      <input
        ref={input}
        className="input"
        type="search"
        aria-label="Search all conversations"
        placeholder="Words, name, email or order"
        maxLength={200}
        value={typed ?? view.search}
        onChange={({ target }) => setTyped(target.value)}
        onKeyDown={({ key, currentTarget }) => {
          if (key === "Escape") currentTarget.blur();
          if (key === "ArrowDown") moveAmongRows(1);
        }}
      />
    </div>
  );
}
