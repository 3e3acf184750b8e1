const WITHIN = " › ";
const QUESTION_MARK = /^(?:q|p|question|pergunta) ?\d* ?[:.)] /;

/** The element that heads a section. "Costs" is looked for only after the "USA" above it. */
export function findSection(article: Element, section: string): Element | undefined {
  let remaining = [...article.querySelectorAll("h3, p, li, td")];
  let found: Element | undefined;
  for (const heading of section.split(WITHIN).map(comparable)) {
    found = findHeading(remaining, heading);
    if (!found) return undefined;
    remaining = remaining.slice(remaining.indexOf(found) + 1);
  }
  return found;
}

/** A question may share its paragraph with the answer. */
function findHeading(elements: Element[], heading: string): Element | undefined {
  const textOf = (element: Element) => comparable(element.textContent);
  const exact = elements.filter((element) => textOf(element) === heading);
  return (
    exact.find((element) => element.matches("h3, .markdown > p")) ??
    elements.find((element) => textOf(element).startsWith(heading))
  );
}

function comparable(text: string): string {
  return text
    .toLowerCase()
    .replace(/\s+/g, " ")
    .trim()
    .replace(QUESTION_MARK, "")
    .replace(/:$/, "");
}
