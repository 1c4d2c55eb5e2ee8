// The copies of files that wait to be sent, and how each upload ended. The worker and the uploader share these.
import { createStore, del, delMany, get, set } from 'idb-keyval';
import type { Uploaded } from './file';

const store = createStore('files', 'records');

export const storeCopy = (id: string, file: Blob): Promise<void> => set(['copy', id], file, store);
export const readCopy = (id: string): Promise<Blob | undefined> => get(['copy', id], store);

/** The worker may be stopped when an upload ends, so the result waits on disk. */
export const storeResult = (id: string, result: Uploaded): Promise<void> => set(['result', id], result, store);
export const readResult = (id: string): Promise<Uploaded | undefined> => get(['result', id], store);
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
