import { openDatabase, transact } from '@/lib/platform/storage/database';

export const store = openDatabase('feeds');

export const write = (change: (records: IDBObjectStore) => void): Promise<void> => transact(store, change);
