import type { JsonPatch } from "@ag-ui/core";
import { immutableJSONPatch } from "immutable-json-patch";

/** AG-UI skips a patch that cannot apply. */
export function patched<Value>(value: Value, patch: JsonPatch): Value {
  try {
    return immutableJSONPatch(value, patch);
  } catch {
    return value;
  }
}
