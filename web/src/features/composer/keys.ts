const IME_KEY_CODE = 229;

/** Whether the key is meant for an input method. */
export function isComposing(event: KeyboardEvent): boolean {
  // Safari ends the composition before this keydown, and only the old key code tells.
  // eslint-disable-next-line @typescript-eslint/no-deprecated
  return event.isComposing || event.keyCode === IME_KEY_CODE;
}

/** Enter sends, unless it asks for a new line or confirms text in an input method. */
export function isSendKey(event: KeyboardEvent): boolean {
  return event.key === "Enter" && !event.shiftKey && !isComposing(event);
}
