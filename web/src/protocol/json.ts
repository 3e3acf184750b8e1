/** A tool call's arguments, or its result. Until all of the text has arrived, it has no fields. */
export function parseObject<Fields extends object>(json: string): Partial<Fields> {
  try {
    return { ...(JSON.parse(json) as Fields) };
  } catch {
    return {};
  }
}
