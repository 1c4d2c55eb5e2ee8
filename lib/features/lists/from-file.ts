// Makes a list of a document that was handed over as a file to check.
import { readCopy, readFile } from '@/lib/features/files/store';
import { openWorkbench } from '@/lib/features/cards/open-page';
import { createUnreadDraft } from './editing';

export async function listStoredFile(fileId: string): Promise<void> {
  const [record, copy] = await Promise.all([readFile(fileId), readCopy(fileId)]);
  if (!record || !copy) throw new Error('The file is no longer stored. Drop it into Lists.');
  const id = await createUnreadDraft(record.name, new File([copy], record.name));
  await openWorkbench({ view: 'bulk', id }, false);
}
