import { send } from '@/lib/platform/messages/send';
import { world } from '../world';

/**
 * Few frames ever show a card, so the views are a script of their own, which the worker runs here on request.
 * Asking also wakes the worker.
 */
export async function loadDrawer(): Promise<typeof world.loupeDrawer> {
  await send({ type: 'wake', needsCards: !world.loupeDrawer }).catch(() => undefined);
  return world.loupeDrawer;
}
