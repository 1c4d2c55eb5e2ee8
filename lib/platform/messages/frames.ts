// Which frames of each tab run our script, so that a whole tab can be asked without the `webNavigation` permission.
import type { Command, Step } from './commands';
import { tell } from './notices';
import { sessionStore } from '@/lib/platform/storage/session';

type Frame = { frameId: number; site?: string };

/** `greeting` tells a frame's present document from an earlier one, since a frame keeps its id when it navigates. */
type Listed = Frame & { greeting: number };
type Tab = { frames: Listed[]; greetings: number; pruneAt: number };

/**
 * The browser does not say when a frame goes, and a page can open frames without end. So the list is pruned at this
 * length, or at twice the number that were alive last time. A frame leaves it only when it is known to be gone.
 */
const FIRST_PRUNING = 100;
/** A frame that is gone is reported at once. One that takes this long is there, but busy. */
const BUSY_MS = 2000;
const NEW_TAB: Tab = { frames: [], greetings: 0, pruneAt: FIRST_PRUNING };

const store = sessionStore<Tab>('frames');

async function prune(tabId: number, frames: Listed[]): Promise<void> {
  const gone = new Set<number>();
  const asked = frames.map(async ({ frameId, greeting }) => {
    if ((await tell(tabId, { type: 'has-focus' }, frameId)) === undefined) gone.add(greeting);
  });
  await Promise.race([Promise.all(asked), new Promise((resolve) => setTimeout(resolve, BUSY_MS))]);
  // The tab may have closed meanwhile.
  if (!(await store.get(String(tabId)))) return;
  await store.update(String(tabId), (tab = NEW_TAB) => ({
    ...tab,
    frames: tab.frames.filter(({ greeting }) => !gone.has(greeting)),
    pruneAt: Math.max(FIRST_PRUNING, 2 * (frames.length - gone.size)),
  }));
}

export async function noteFrame(tabId: number, frame: Frame): Promise<void> {
  let toPrune: Listed[] | undefined;
  await store.update(String(tabId), ({ frames, greetings, pruneAt } = NEW_TAB) => {
    const all = [...frames.filter(({ frameId }) => frameId !== frame.frameId), { ...frame, greeting: greetings }];
    if (all.length >= pruneAt) toPrune = all;
    return { frames: all, greetings: greetings + 1, pruneAt: toPrune ? 2 * all.length : pruneAt };
  });
  if (toPrune) await prune(tabId, toPrune);
}

export const forgetFrames = (tabId: number): Promise<void> => store.delete(String(tabId));

/** Asks each of a tab's frames, the top one first, and gives the replies of those that are still there. */
export async function askFrames(tabId: number, command: Command): Promise<(Frame & { reply: unknown })[]> {
  const frames = ((await store.get(String(tabId))) ?? NEW_TAB).frames.toSorted((a, b) => a.frameId - b.frameId);
  const replies = await Promise.all(
    frames.map(async (frame) => ({ ...frame, reply: await tell(tabId, command, frame.frameId) })),
  );
  return replies.filter(({ reply }) => reply !== undefined);
}

/** A card that the top frame draws for another takes the focus there, so the focus alone does not say where we are. */
let lastStep: { tabId: number; frameId: number } | undefined;

/**
 * Moves to the next mark of the frame in use, and past its last one into the next frame that has any. Says whether there
 * was one. `from` is the frame whose mark the user steps from, if that is known.
 */
export async function stepThroughMarks(tabId: number, step: Step, from?: number): Promise<boolean> {
  const frames = await askFrames(tabId, { type: 'has-focus' });
  if (step.by < 0) frames.reverse();
  const focused = frames.find(({ reply }) => reply === true)?.frameId ?? 0;
  const current = from ?? (focused === 0 && lastStep?.tabId === tabId ? lastStep.frameId : focused);
  const at = Math.max(
    0,
    frames.findIndex(({ frameId }) => frameId === current),
  );
  for (const [turn, { frameId }] of [...frames.slice(at), ...frames.slice(0, at + 1)].entries()) {
    if ((await tell(tabId, { type: 'step', ...step, entering: turn > 0 }, frameId)) !== true) continue;
    lastStep = { tabId, frameId };
    return true;
  }
  return false;
}
