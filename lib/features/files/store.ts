// Each file's record, its copy while that waits to be sent, and how its upload ended. The uploader shares the last two.
import { del, delMany, get, promisifyRequest, set } from 'idb-keyval';
import { keysUnder, openDatabase, transact } from '@/lib/platform/storage/database';
import { defineFormat } from '@/lib/platform/storage/store';
import { fileSchema, type FileRecord, type Uploaded } from './file';

const store = openDatabase('files');
const format = defineFormat(fileSchema);

export const storeFile = (file: FileRecord): Promise<void> => set(['file', file.id], format.write(file), store);
export const readFile = async (id: string): Promise<FileRecord | undefined> =>
  format.read(await get(['file', id], store));
export const deleteFile = (id: string): Promise<void> => del(['file', id], store);

/** The newest first. */
export async function readFiles(): Promise<FileRecord[]> {
  const stored = await store('readonly', (records) => promisifyRequest(records.getAll(keysUnder('file'))));
  return stored.flatMap((each) => format.read(each) ?? []).toSorted((a, b) => b.addedAt - a.addedAt);
}

/** Gives the changed record, or nothing if it is gone or `change` gives nothing. */
export const changeFile = (
  id: string,
  change: (file: FileRecord) => FileRecord | undefined,
): Promise<FileRecord | undefined> =>
  transact(store, async (records) => {
    const before = format.read(await promisifyRequest(records.get(['file', id])));
    const after = before && change(before);
    if (after) records.put(format.write(after), ['file', id]);
    return after;
  });

export const storeCopy = (id: string, file: Blob): Promise<void> => set(['copy', id], file, store);
export const readCopy = (id: string): Promise<Blob | undefined> => get(['copy', id], store);

/** The worker may be stopped when an upload ends, so the result waits on disk. */
export const storeResult = (id: string, result: Uploaded): Promise<void> => set(['result', id], result, store);
export async function readResult(id: string): Promise<Uploaded | undefined> {
  const result = await get(['result', id], store);
  // Format version 1 called the problem `failure`.
  return result?.failure ? { state: 'failed', problem: result.failure } : result;
}
export const deleteResult = (id: string): Promise<void> => del(['result', id], store);

export const deleteCopy = (id: string): Promise<void> => del(['copy', id], store);
export const deleteAll = (id: string): Promise<void> =>
  delMany(
    [
      ['copy', id],
      ['result', id],
    ],
    store,
  );
