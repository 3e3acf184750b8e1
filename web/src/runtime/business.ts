import type { Business } from "../protocol/resources";
import { jsonOf, request } from "./http";

let loading: Promise<Business> | undefined;

/** Asks once, or again after a failure. The chat's pages preload it beside their script. */
export function loadBusiness(): Promise<Business> {
  if (!loading) {
    loading = jsonOf<Business>(request("/business"));
    loading.catch(() => (loading = undefined));
  }
  return loading;
}
