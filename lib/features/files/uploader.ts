// A hidden document that lives for one upload, and goes on while the worker is stopped. It reads the key from storage
// itself, so that the key is in no message.
import type { Consent, Uploaded } from './file';
import { postFileNews } from './channel';
import { send } from '@/lib/platform/messages/send';
import { upload } from '@/lib/sources/main-service';
import { loadConnection } from '@/lib/platform/settings/store';
import { readCopy, storeResult } from './store';

export type Order = Consent & { id: string; name: string };

/** A screen that opens in the middle of an upload hears how far it is this soon. */
const REPEAT_MS = 500;

async function carryOut(order: Order): Promise<Uploaded> {
  const [connection, copy] = await Promise.all([loadConnection(), readCopy(order.id)]);
  if (!connection?.key || connection.id !== order.connectionId)
    return { state: 'failed', problem: { kind: 'connection-changed' } };
  if (!copy) return { state: 'failed', problem: { kind: 'interrupted' } };
  let share = 0;
  setInterval(() => postFileNews({ type: 'progress', id: order.id, share }), REPEAT_MS);
  const file = new File([copy], order.name, { type: 'application/octet-stream' });
  return upload({ ...connection, key: connection.key }, file, order, (sent) => (share = sent));
}

export async function runUploader(): Promise<void> {
  // The upload's own frame is this document again, with nothing to do.
  if (!location.hash) return;
  const order: Order = JSON.parse(decodeURIComponent(location.hash.slice(1)));
  try {
    await storeResult(order.id, await carryOut(order));
    // The worker also looks by itself.
    await send({ type: 'upload-ended', id: order.id }).catch(() => undefined);
  } catch {
    // With no document and no result, the worker reports an interrupted upload.
    if (frameElement) frameElement.remove();
    else window.close();
  }
}
