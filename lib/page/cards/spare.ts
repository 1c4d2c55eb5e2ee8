// On a huge page the browser needs long to take in a new node, so what can be made during a hover's delay is made then.
import type { Box } from '@/lib/messages/requests';
import { holderOf } from '../marks/mark';
import type { Ahead, Drawer } from './draw';
import { createHost, type Host } from './host';
import { loadDrawer } from './load';
import { cardFor, isInPlace, type OpenCard, type Opening } from './open-card';
import { frameArea, isTooSmall } from './relay';

/** An empty host, or one with an unseen card. `confirm` tells that card that its hover has come about. */
type Spare = { host: Host; card?: OpenCard; confirm?: () => void };

type Draw = (drawer: Drawer, card: OpenCard, host: Host, area: Box | undefined, ahead: Ahead) => void;

const hasMoved = ({ mark, box }: Opening) => mark !== undefined && !isInPlace(mark, box);

export function keepSpare(draw: Draw) {
  let spare: Spare | undefined;

  function drop(): void {
    spare?.card?.life.abort();
    spare?.host.element.remove();
    spare = undefined;
  }

  /** An unseen card would show on time whatever became of its value, so it goes as soon as that moves or changes. */
  function check(): void {
    if (spare?.card && hasMoved(spare.card)) drop();
  }

  /** Makes the host. With `showsAt` it also makes the card, which stays unseen until then. */
  async function prepare(opening: Opening, showsAt: number | undefined, wanted: AbortSignal): Promise<void> {
    const drawer = await loadDrawer();
    if (!drawer || wanted.aborted || spare || hasMoved(opening)) return;
    const own: Spare = (spare = { host: createHost(drawer.css, holderOf(opening.mark)) });
    wanted.addEventListener('abort', () => spare === own && drop());
    // The frame after a layout begins with a hit test, which should not be left for the card's frame.
    requestAnimationFrame(() => requestAnimationFrame(() => undefined));
    if (showsAt === undefined) return;
    const area = window === top ? undefined : await frameArea(own.host.layer);
    if (spare !== own || (area && isTooSmall(area))) return;
    own.card = cardFor(opening);
    addEventListener('scroll', check, { capture: true, passive: true, signal: wanted });
    draw(drawer, own.card, own.host, area, { showsAt, due: new Promise((resolve) => (own.confirm = resolve)) });
  }

  /** Hands over what was made, if it suits this opening. */
  function take({ mark, byPointer }: Opening): Spare | undefined {
    const isForAnother = spare?.card && !(byPointer && spare.card.mark === mark);
    if (isForAnother || !spare?.host.element.isConnected) drop();
    const taken = spare;
    spare = undefined;
    return taken;
  }

  return { prepare, check, take };
}
