import { ApiError, hasStatus } from "../../protocol/errors";
import { request, type RequestOptions } from "../http";
import { session } from "./session";
import { announceChange } from "./staleness";

export const FROM_THE_CONSOLE = { "X-Deskhand-Console": "1" };

/** A request under /api/console. What comes back also tells whether the session is alive. */
export async function consoleRequest(path: string, options: RequestOptions = {}) {
  try {
    const headers = { ...FROM_THE_CONSOLE, ...options.headers };
    const response = await request(`/console${path}`, { ...options, headers });
    setReachable(true);
    return response;
  } catch (error) {
    if (!options.signal?.aborted) setReachable(!isOutage(error));
    if (hasStatus(error, 401)) session.update({ member: null });
    throw error;
  }
}

/** A proxy's error page has no code. */
export function isOutage(error: unknown): boolean {
  return !(error instanceof ApiError) || (error.status >= 500 && error.code === "");
}

function setReachable(isReachable: boolean) {
  if (session.get().isReachable !== isReachable) session.update({ isReachable });
}

async function call<Result>(path: string, options: RequestOptions): Promise<Result> {
  const response = await consoleRequest(path, options);
  return (response.status === 204 ? undefined : await response.json()) as Result;
}

/** Even a refusal may mean that the screen is out of date. */
function changing(method: RequestOptions["method"]) {
  return <Result = undefined>(path: string, json?: object) =>
    call<Result>(path, { method, json }).finally(announceChange);
}

/** After any change, every `useResource` on screen loads again. */
export const api = {
  get: <Result>(path: string, signal?: AbortSignal) => call<Result>(path, { signal }),
  post: changing("POST"),
  put: changing("PUT"),
  patch: changing("PATCH"),
  delete: changing("DELETE"),
};

/** Adds the values that are set, and escapes them. */
export function withQuery(path: string, values: Record<string, string | null | undefined>): string {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(values)) if (value) query.set(name, value);
  return query.size > 0 ? `${path}?${query.toString()}` : path;
}
