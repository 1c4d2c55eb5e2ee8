// Asking, laying out and painting take several frames, so what can be made during a hover's delay is made then.
import type { Box } from '@/lib/platform/messages/requests';
import { holderOf } from '../marks/mark';
import type { Ahead, Drawer } from './draw';
import { createHost, type Host } from './host';
import { loadDrawer } from './load';
import { cardFor, isInPlace, type OpenCard, type Opening } from './open-card';
import { frameArea, isTooSmall } from './relay';

/** An empty host, or one with an unseen card. `confirm` tells that card that its hover has come about. */
type Spare = { host: Host; card?: OpenCard; confirm?: () => void };

type Draw = (drawer: Drawer, card: OpenCard, host: Host, area: Box | undefined, ahead: Ahead) => void;

/** When to make a card, and when it is to show. */
type Timing = { madeAt: number; showsAt: number };

const until = (time: number) => new Promise((resolve) => setTimeout(resolve, time - performance.now()));

const hasMoved = ({ mark, box }: Opening) => mark !== undefined && !isInPlace(mark, box);

export function keepSpare(draw: Draw) {
  let spare: Spare | undefined;
  let takes = 0;

  function drop(): void {
    spare?.card?.life.abort();
    spare?.host.element.remove();
    spare = undefined;
  }

  /** An unseen card would show on time whatever became of its value, so it goes as soon as that moves or changes. */
  function check(): void {
    if (spare?.card && hasMoved(spare.card)) drop();
  }

  /** Makes the host. With a timing it also makes the card, which stays unseen until it is due. */
  async function prepare(opening: Opening, timing: Timing | undefined, wanted: AbortSignal): Promise<void> {
    const takesBefore = takes;
    const drawer = await loadDrawer();
    // A slow worker may answer after the card has opened without us.
    if (!drawer || takes !== takesBefore || wanted.aborted || spare || hasMoved(opening)) return;
    const own: Spare = (spare = { host: createHost(drawer.css, holderOf(opening.mark)) });
    wanted.addEventListener('abort', () => spare === own && drop());
    if (!timing) return own.host.attach();
    const { madeAt, showsAt } = timing;
    if (madeAt > performance.now()) await until(madeAt);
    if (spare !== own) return;
    const area = window === top ? undefined : await frameArea(own.host);
    if (spare !== own || hasMoved(opening) || (area && isTooSmall(area))) return;
    own.card = cardFor(opening);
    // In a small window the card lies over its own mark, and would take the pointer from it.
    own.host.layer.inert = true;
    addEventListener('scroll', check, { capture: true, passive: true, signal: wanted });
    draw(drawer, own.card, own.host, area, { showsAt, due: new Promise((resolve) => (own.confirm = resolve)) });
  }

  /** Hands over what was made, if it suits this opening. */
  function take(opening: Opening): Spare | undefined {
    takes++;
    const made = spare?.card;
    const isForAnother =
      made && !(opening.byPointer && made.mark === opening.mark && made.content.action === opening.content.action);
    if (isForAnother || spare?.host.wasRemoved()) drop();
    const taken = spare;
    spare = undefined;
    if (taken?.card) taken.host.layer.inert = false;
    return taken;
  }

  return { prepare, check, take };
}
