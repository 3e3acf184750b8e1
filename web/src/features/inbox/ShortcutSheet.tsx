import { Dialog } from "../../ui/Dialog";

const SHORTCUTS = {
  Lists: {
    "Next conversation": "J",
    "Previous conversation": "K",
    "Open it": "Enter",
    Search: "/",
    "Switch list": "1–5",
  },
  "The open conversation": {
    Claim: "C",
    Reply: "R",
    "Write a private note": "N",
    "Suggest a reply": "S",
    Resolve: "E",
    "Hand back to the assistant": "B",
  },
  "While writing": {
    Send: "Enter",
    "New line": "Shift Enter",
    "Insert a saved reply": "/",
    "Leave the box, keeping the draft": "Esc",
  },
};

export function ShortcutSheet({ onClose }: { onClose: () => void }) {
  return (
    <Dialog title="Keyboard shortcuts" onClose={onClose}>
      <div className="shortcuts">
        {Object.entries(SHORTCUTS).map(([group, keys]) => (
          <div key={group}>
            <h3>{group}</h3>
            <dl>
              {Object.entries<string>(keys).map(([meaning, key]) => (
                <div key={meaning}>
                  <dt>{meaning}</dt>
                  <dd>
                    <kbd>{key}</kbd>
                  </dd>
                </div>
              ))}
            </dl>
          </div>
        ))}
      </div>
    </Dialog>
  );
}
