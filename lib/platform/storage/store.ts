import * as idb from 'idb-keyval';
import { browser } from 'wxt/browser';
import { isRecord } from '@/lib/intel/shapes';

/** A named set of records. One kind is on disk; the other is in memory, and outlives the worker but not the browser. */
export type Shelf<Value> = {
  get(key: string): Promise<Value | undefined>;
  set(key: string, value: Value): Promise<void>;
  update(key: string, change: (value: Value | undefined) => Value): Promise<void>;
  delete(key: string): Promise<void>;
  values(): Promise<Value[]>;
  clear(): Promise<void>;
};

export const FORMAT_VERSION = 1;
const PRIVATE = 'private:';

type Stored<Value> = { version: number; value: Value };

/** A record that fails `isWhole` counts as missing. */
type IsWhole = (value: Record<string, unknown>) => boolean;

export function diskShelf<Value>(name: string, isWhole: IsWhole): Shelf<Value> {
  const store = idb.createStore(name, 'records');
  const wrap = (value: Value): Stored<Value> => ({ version: FORMAT_VERSION, value });
  const unwrap = (stored?: Stored<Value>): Value | undefined =>
    stored?.version === FORMAT_VERSION && isRecord(stored.value) && isWhole(stored.value) ? stored.value : undefined;
  return {
    get: async (key) => unwrap(await idb.get(key, store)),
    set: (key, value) => idb.set(key, wrap(value), store),
    update: (key, change) => idb.update<Stored<Value>>(key, (stored) => wrap(change(unwrap(stored))), store),
    delete: (key) => idb.del(key, store),
    values: async () => (await idb.values<Stored<Value>>(store)).flatMap((stored) => unwrap(stored) ?? []),
    clear: () => idb.clear(store),
  };
}

/** A shelf that only this worker writes, whose values are read again only after a change. */
export function remembered<Value>(shelf: Shelf<Value>): Shelf<Value> {
  let values: Promise<Value[]> | undefined;
  const forget = () => void (values = undefined);
  return {
    get: shelf.get,
    set: (key, value) => shelf.set(key, value).finally(forget),
    update: (key, change) => shelf.update(key, change).finally(forget),
    delete: (key) => shelf.delete(key).finally(forget),
    clear: () => shelf.clear().finally(forget),
    values() {
      if (!values) (values = shelf.values()).catch(forget);
      return values;
    },
  };
}

/** `storage.session` is never written to disk, and is closed to content scripts. */
export function memoryShelf<Value>(name: string): Shelf<Value> {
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
    delete: (key) => edit((records) => delete records[key]),
    values: async () => Object.values(await read()),
    clear: () => browser.storage.session.remove(name),
  };
}

export const privateShelf = <Value>(name: string): Shelf<Value> => memoryShelf(PRIVATE + name);

/** Picks the disk for a normal window and memory for a private one. */
export function shelfByPrivacy<Value>(name: string, isWhole: IsWhole): (isPrivate: boolean) => Shelf<Value> {
  const [disk, memory] = [diskShelf<Value>(name, isWhole), privateShelf<Value>(name)];
  return (isPrivate) => (isPrivate ? memory : disk);
}

async function clearShelves(isWanted: (name: string) => boolean): Promise<void> {
  await browser.storage.session.remove(Object.keys(await browser.storage.session.get(null)).filter(isWanted));
}

export const clearPrivateShelves = (): Promise<void> => clearShelves((name) => name.startsWith(PRIVATE));

/** The list of open frames stays, or the popup would lose sight of open tabs. */
export const clearMemoryShelves = (): Promise<void> => clearShelves((name) => name !== 'frames');
