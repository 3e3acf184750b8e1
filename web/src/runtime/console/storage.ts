import { BrowserStorage, StoredValue } from "../storage";

const storage = new BrowserStorage();

export const storedValue = (name: string) => new StoredValue(storage, `console.${name}`);
