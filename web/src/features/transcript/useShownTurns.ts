import { useState, type MouseEvent } from "react";
import { flushSync } from "react-dom";
import type { Conversation } from "../../protocol/conversation";
import { startOfTurns, turnsOf } from "../../protocol/turns";

const TURNS_AT_FIRST = 10;
const TURNS_A_CLICK = 20;

/** A thread opens at its latest turns. New ones push none out, since one may be being read. */
export function useShownTurns(conversation: Conversation) {
  const { messages } = conversation;
  const [start, setStart] = useState(() => startOfTurns(messages, TURNS_AT_FIRST));

  function showEarlier({ currentTarget: button }: MouseEvent) {
    const oldest = button.nextElementSibling;
    if (!(oldest instanceof HTMLElement)) return;
    keepingPlace(oldest, () => setStart(startOfTurns(messages, TURNS_A_CLICK, start)));
  }

  return { turns: turnsOf(conversation, start), hasEarlier: start > 0, showEarlier };
}

/** Keeps the eye and the keyboard where they were, which no browser does at a scroller's top. */
function keepingPlace(turn: HTMLElement, addAbove: () => void): void {
  const { top } = turn.getBoundingClientRect();
  flushSync(addAbove);
  turn.closest(".transcript-scroller")?.scrollBy(0, turn.getBoundingClientRect().top - top);
  turn.tabIndex = -1;
  turn.focus({ preventScroll: true });
}
