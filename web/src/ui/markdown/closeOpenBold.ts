const hasOpenBold = (text: string) => text.split("**").length % 2 === 0;

/** Closes bold text that is still arriving, so that its asterisks never flash. */
export function closeOpenBold(markdown: string): string {
  if (!hasOpenBold(markdown)) return markdown;
  const text = markdown.trimEnd().replace(/\*{1,2}$/, "");
  return hasOpenBold(text) ? `${text}**` : text;
}
