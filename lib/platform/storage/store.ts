// Stored records have a schema and a version.
//
// A record is migrated each time that it is read, until it is next written. So an upgrade has no long step that a
// stopped worker could leave half done, and the worker and the screens can read old and new records side by side.
import * as idb from 'idb-keyval';
import type { z } from 'zod';
import { openDatabase, transact } from './database';

/** Turns a record of one version into the next. It throws if the record is damaged. */
export type Migration = (older: unknown) => unknown;

export type Format<Value> = {
  /** Gives nothing for a record that is missing or damaged. */
  read(stored: unknown): Value | undefined;
  write(value: Value): object;
};

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

/** `migrations[0]` leads from version 1 to version 2, and so on. A record that names no version is of version 1. */
export function defineFormat<Value extends object>(
  schema: z.ZodType<Value>,
  migrations: Migration[] = [],
): Format<Value> {
  return {
    write: (value) => ({ ...value, version: migrations.length + 1 }),
    read(stored) {
      if (!isRecord(stored)) return undefined;
      const version = typeof stored.version === 'number' ? Math.max(1, stored.version) : 1;
      try {
        return schema.parse(migrations.slice(version - 1).reduce<unknown>((older, migrate) => migrate(older), stored));
      } catch {
        return undefined;
      }
    },
  };
}

/** A named set of records of one shape. */
export type Store<Value> = {
  get(key: string): Promise<Value | undefined>;
  set(key: string, value: Value): Promise<void>;
  update(key: string, change: (value: Value | undefined) => Value): Promise<void>;
  /** Like `update`, but a record that is missing stays missing. */
  change(key: string, change: (value: Value) => Value): Promise<void>;
  delete(key: string): Promise<void>;
  values(): Promise<Value[]>;
  clear(): Promise<void>;
};

/** A database that holds records of one format. One that holds several uses `openDatabase` and `defineFormat`. */
export function defineStore<Value extends object>(
  name: string,
  schema: z.ZodType<Value>,
  migrations: Migration[] = [],
): Store<Value> & { count(): Promise<number> } {
  const database = openDatabase(name);
  const { read, write } = defineFormat(schema, migrations);
  return {
    get: async (key) => read(await idb.get(key, database)),
    set: (key, value) => idb.set(key, write(value), database),
    update: (key, change) => idb.update(key, (stored) => write(change(read(stored))), database),
    change: (key, change) =>
      transact(database, async (records) => {
        const value = read(await idb.promisifyRequest(records.get(key)));
        if (value) records.put(write(change(value)), key);
      }),
    delete: (key) => idb.del(key, database),
    values: async () => (await idb.values(database)).flatMap((stored) => read(stored) ?? []),
    count: () => database('readonly', (records) => idb.promisifyRequest(records.count())),
    clear: () => idb.clear(database),
  };
}
