import { createContext, use } from "react";

export type Options = Record<string, string>;

export interface Variant {
  options: Options;
  price: string;
  compareAtPrice: string | null;
  isAtHand: boolean;
  quantity: number | null;
}

export interface Product {
  id: string;
  name: string;
  category: string;
  description: string;
  tags: string[];
  url: string;
  image: string | null;
  options: Record<string, string[]>;
  variants: Variant[];
}

export interface Article {
  id: string;
  title: string;
  content: string;
}

export interface Customer {
  id: string;
  name: string;
}

export interface Shop {
  name: string;
  language: string;
  currency: string;
  front: { headline: string; tagline: string; picture: string };
  products: Product[];
  articles: Article[];
  customers: Customer[];
}

async function fetchJson<Body>(path: string, init?: RequestInit): Promise<Body> {
  const response = await fetch(`/api/demo/${path}`, init);
  if (!response.ok) throw new Error(`The shop answered ${response.status}.`);
  return (await response.json()) as Body;
}

export const fetchShop = () => fetchJson<Shop>("storefront");

/** Stands in for a shop's own server, which signs a token for whoever it has signed in. */
export async function fetchIdentity(customerId: string): Promise<string> {
  const { identity } = await fetchJson<{ identity: string }>("identity", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ customerId }),
  });
  return identity;
}

export const ShopContext = createContext<Shop | null>(null);

export function useShop(): Shop {
  const shop = use(ShopContext);
  if (!shop) throw new Error("The shop's pages must be inside a ShopContext.");
  return shop;
}
