import { send } from '@/lib/platform/messages/send';
import type { Drawer } from './cards/draw';

/**
 * The global object that the extension's scripts share in a frame (the isolated world). The page has its own global
 * object and cannot see this one.
 */
export const world: typeof globalThis & { loupeIsRunning?: () => boolean; loupeDrawer?: Drawer } = globalThis;

/**
 * Loads the script that draws cards. Few frames ever show a card, so the views are a separate script that the worker
 * injects on request. The request also wakes the worker.
 */
export async function loadDrawer(): Promise<typeof world.loupeDrawer> {
  await send({ type: 'wake', needsCards: !world.loupeDrawer }).catch(() => undefined);
  return world.loupeDrawer;
}
