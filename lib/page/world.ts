import { send } from '@/lib/platform/messages/send';
import type { CardRenderer } from './cards/draw';

/**
 * The global object that the extension's scripts share in a frame (the isolated world). The page has its own global
 * object and cannot see this one.
 */
export const world: typeof globalThis & { loupeIsRunning?: () => boolean; loupeCardRenderer?: CardRenderer } =
  globalThis;

/**
 * Loads the script that draws cards. Few frames ever show a card, so the views are a separate script that the worker
 * injects on request. The request also wakes the worker.
 */
export async function loadCardRenderer(): Promise<typeof world.loupeCardRenderer> {
  await send({ type: 'wake', needsCards: !world.loupeCardRenderer }).catch(() => undefined);
  return world.loupeCardRenderer;
}
