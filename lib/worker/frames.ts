// Which frames of each tab run our script, so that a whole tab can be asked without the `webNavigation` permission.
import type { Command } from '@/lib/messages/commands';
import { tell } from './notices';
import { memoryShelf } from './shelf';

type Frame = { frameId: number; site?: string };

/** A page can open frames without end. The oldest are forgotten first, but never the top one. */
const MOST_FRAMES = 200;
const shelf = memoryShelf<Frame[]>('frames');

export function noteFrame(tabId: number, frame: Frame): Promise<void> {
  return shelf.update(String(tabId), (frames = []) => {
    const all = [...frames.filter(({ frameId }) => frameId !== frame.frameId), frame];
    return all.filter(({ frameId }, at) => frameId === 0 || at >= all.length - MOST_FRAMES);
  });
}

export const forgetTab = (tabId: number): Promise<void> => shelf.delete(String(tabId));

/** Asks each of a tab's frames, the top one first, and gives the replies of those that are still there. */
export async function askFrames(tabId: number, command: Command): Promise<(Frame & { reply: unknown })[]> {
  const frames = ((await shelf.get(String(tabId))) ?? []).toSorted((a, b) => a.frameId - b.frameId);
  const replies = await Promise.all(
    frames.map(async (frame) => ({ ...frame, reply: await tell(tabId, command, frame.frameId) })),
  );
  return replies.filter(({ reply }) => reply !== undefined);
}

/** A card that the top frame draws for another takes the focus there, so the focus alone does not say where we are. */
let lastStep: { tabId: number; frameId: number } | undefined;

/** Moves to the next mark of the frame in use, and past its last one into the next frame that has any. */
export async function stepThroughMarks(tabId: number, by: 1 | -1): Promise<void> {
  const frames = await askFrames(tabId, { type: 'has-focus' });
  if (by < 0) frames.reverse();
  const focused = frames.find(({ reply }) => reply === true)?.frameId ?? 0;
  const current = focused === 0 && lastStep?.tabId === tabId ? lastStep.frameId : focused;
  const at = Math.max(
    0,
    frames.findIndex(({ frameId }) => frameId === current),
  );
  for (const [turn, { frameId }] of [...frames.slice(at), ...frames.slice(0, at + 1)].entries()) {
    if ((await tell(tabId, { type: 'step', by, entering: turn > 0 }, frameId)) !== true) continue;
    lastStep = { tabId, frameId };
    return;
  }
}
