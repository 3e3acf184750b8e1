import { withQuery } from "./api";
import { HOME, navigate, useLocation } from "./location";
import { useResource } from "./useResource";

/** A paged list whose filters are in the address, which is also its path in the API. */
export function useListing<Data>(path: string) {
  const filters: Partial<Record<string, string>> = Object.fromEntries(useLocation().query);
  const urlWith = (changes: typeof filters) => withQuery(HOME + path, { ...filters, ...changes });
  return {
    resource: useResource<Data>(withQuery(path, filters)),
    filters,
    filterBy: (changes: typeof filters) =>
      navigate(urlWith({ ...changes, page: undefined }), { replace: true }),
    paging: {
      page: Number(filters.page ?? 1),
      urlOf: (page: number) => urlWith({ page: String(page) }),
    },
  };
}
