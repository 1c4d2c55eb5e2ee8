import { send } from '@/lib/platform/messages/send';
import { world } from '../first/shell';

/**
 * Loads the script that draws cards. Few frames ever show a card, so the views are a separate script that the worker
 * injects on request. The request also wakes the worker.
 */
export async function loadCardRenderer(): Promise<typeof world.loupeCardRenderer> {
  await send({ type: 'wake', needsCards: !world.loupeCardRenderer }).catch(() => undefined);
  return world.loupeCardRenderer;
}
