import { CircleHelp } from "lucide-react";
import { useState } from "react";
import { Button } from "../../ui/console/Button";
import { Dialog } from "../../ui/Dialog";
import type { TurnId } from "./explanation";
import { WhyThisAnswer } from "./WhyThisAnswer";

export function WhyButton(turn: TurnId) {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <>
      <Button kind="quiet" icon={CircleHelp} onClick={() => setIsOpen(true)}>
        Why this answer
      </Button>
      {isOpen && (
        <Dialog title="Why this answer" placement="side" onClose={() => setIsOpen(false)}>
          <WhyThisAnswer {...turn} />
        </Dialog>
      )}
    </>
  );
}
