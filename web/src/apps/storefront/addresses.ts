import type { Article } from "./records";

export const HOME = "/shop";
export const CART = `${HOME}/cart`;

export const categoryPage = (category: string) => `${HOME}?${new URLSearchParams({ category })}`;

export const articlePage = ({ id }: Article) => `${HOME}/help/${encodeURIComponent(id)}`;

export function currentFilter() {
  const parameters = new URLSearchParams(location.search);
  return { category: parameters.get("category") ?? "", query: parameters.get("q")?.trim() ?? "" };
}
