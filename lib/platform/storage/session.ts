// Stores in `storage.session`, which outlives the worker but is never written to disk. An update of the extension
// empties it, so these records need no version.
import { browser } from 'wxt/browser';
import type { Store } from './store';

const PRIVATE = 'private:';

export function sessionStore<Value>(name: string): Store<Value> {
  const read = async () => (await browser.storage.session.get<Record<string, Record<string, Value>>>(name))[name] ?? {};
  const edit = async (change: (records: Record<string, Value>) => unknown) => {
    await navigator.locks.request(name, async () => {
      const records = await read();
      change(records);
      await browser.storage.session.set({ [name]: records });
    });
  };
  return {
    get: async (key) => (await read())[key],
    set: (key, value) => edit((records) => (records[key] = value)),
    update: (key, change) => edit((records) => (records[key] = change(records[key]))),
    change: (key, change) =>
      edit((records) => {
        const value = records[key];
        if (value !== undefined) records[key] = change(value);
      }),
    delete: (key) => edit((records) => delete records[key]),
    values: async () => Object.values(await read()),
    clear: () => browser.storage.session.remove(name),
  };
}

/** For what comes from private windows. It is emptied when the last of them closes. */
export const privateStore = <Value>(name: string): Store<Value> => sessionStore(PRIVATE + name);

async function clearStores(isWanted: (name: string) => boolean): Promise<void> {
  await browser.storage.session.remove(Object.keys(await browser.storage.session.get(null)).filter(isWanted));
}

export const clearPrivateStores = (): Promise<void> => clearStores((name) => name.startsWith(PRIVATE));

export const clearSessionStores = ({ except }: { except: string[] }): Promise<void> =>
  clearStores((name) => !except.includes(name));
