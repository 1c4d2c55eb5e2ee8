import { send } from '@/lib/platform/messages/send';
import type { Drawer } from './cards/draw';

/** The global object of our own scripts in a frame. The page has another, and cannot see this one. */
export const world: typeof globalThis & { loupeIsRunning?: () => boolean; loupeDrawer?: Drawer } = globalThis;

/**
 * Few frames ever show a card, so the views are a script of their own, which the worker runs here on request.
 * Asking also wakes the worker.
 */
export async function loadDrawer(): Promise<typeof world.loupeDrawer> {
  await send({ type: 'wake', needsCards: !world.loupeDrawer }).catch(() => undefined);
  return world.loupeDrawer;
}
