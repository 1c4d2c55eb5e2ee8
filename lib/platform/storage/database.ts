// The extension's IndexedDB. Every database has one object store, and content scripts can reach none of them.
import { clear, createStore, promisifyRequest, type UseStore } from 'idb-keyval';

export type Database = UseStore;

export const openDatabase = (name: string): Database => createStore(name, 'records');

/** The range of the array keys that begin with these parts. */
export const keysUnder = (...prefix: IDBValidKey[]): IDBKeyRange => IDBKeyRange.bound(prefix, [...prefix, []]);

/** Runs `change` in one transaction, which is stored whole or not at all. It may await only requests on `records`. */
export function transact<Result>(
  database: Database,
  change: (records: IDBObjectStore) => Promise<Result> | Result,
): Promise<Result> {
  return database('readwrite', async (records) => {
    let result: Result;
    try {
      result = await change(records);
    } catch (error) {
      if (!records.transaction.error) records.transaction.abort();
      throw error;
    }
    await promisifyRequest(records.transaction);
    return result;
  });
}

/** The databases are found by listing them, so that a new one cannot be forgotten here. */
export async function clearDatabases({ except }: { except: string }): Promise<void> {
  const names = (await indexedDB.databases()).flatMap(({ name }) => name ?? []).filter((name) => name !== except);
  await Promise.all(names.map((name) => clear(openDatabase(name))));
}
