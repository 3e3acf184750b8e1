const IME_KEY_CODE = 229;

/** Enter sends, unless it asks for a new line or confirms text in an input method. */
export function isSendKey(event: KeyboardEvent): boolean {
  // Safari ends the composition before this keydown, and only the old key code tells.
  // eslint-disable-next-line @typescript-eslint/no-deprecated
  const isComposing = event.isComposing || event.keyCode === IME_KEY_CODE;
  return event.key === "Enter" && !event.shiftKey && !isComposing;
}
