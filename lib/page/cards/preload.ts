// Asking, laying out and painting take several frames, so what can be made during a hover's delay is made then.
import type { Box } from '@/lib/platform/messages/requests';
import { parentElementOf } from '../marks/mark';
import { loadDrawer } from '../world';
import type { Preload, Drawer } from './draw';
import { createHost, type Host } from './host';
import { createOpenCard, isStillAt, type OpenCard, type Opening } from './open-card';
import { frameArea, isTooSmall } from './relay';

/** An empty host, or one with an unseen card. `confirm` tells that card that its hover has come about. */
type Prepared = { host: Host; card?: OpenCard; confirm?: () => void };

type Draw = (drawer: Drawer, card: OpenCard, host: Host, area: Box | undefined, preload: Preload) => void;

/** When to make a card, and when it is to show. */
type Timing = { madeAt: number; showsAt: number };

const sleepUntil = (time: number) => new Promise((resolve) => setTimeout(resolve, time - performance.now()));

const hasMoved = ({ mark, box }: Opening) => mark !== undefined && !isStillAt(mark, box);

export function createPreloader(draw: Draw) {
  let prepared: Prepared | undefined;
  let takeCount = 0;

  function discard(): void {
    prepared?.card?.lifetime.abort();
    prepared?.host.element.remove();
    prepared = undefined;
  }

  /** An unseen card would show on time whatever became of its value, so it goes as soon as that moves or changes. */
  function check(): void {
    if (prepared?.card && hasMoved(prepared.card)) discard();
  }

  /** Makes the host. With a timing it also makes the card, which stays unseen until it is due. */
  async function prepare(opening: Opening, timing: Timing | undefined, signal: AbortSignal): Promise<void> {
    const takeCountBefore = takeCount;
    const drawer = await loadDrawer();
    // A slow worker may answer after the card has opened without us.
    if (!drawer || takeCount !== takeCountBefore || signal.aborted || prepared || hasMoved(opening)) return;
    const current: Prepared = (prepared = { host: createHost(drawer.css, parentElementOf(opening.mark)) });
    signal.addEventListener('abort', () => prepared === current && discard());
    if (!timing) return current.host.attach();
    const { madeAt, showsAt } = timing;
    if (madeAt > performance.now()) await sleepUntil(madeAt);
    if (prepared !== current) return;
    const area = window === top ? undefined : await frameArea(current.host);
    if (prepared !== current || hasMoved(opening) || (area && isTooSmall(area))) return;
    current.card = createOpenCard(opening);
    // In a small window the card lies over its own mark, and would take the pointer from it.
    current.host.layer.inert = true;
    addEventListener('scroll', check, { capture: true, passive: true, signal });
    draw(drawer, current.card, current.host, area, {
      showsAt,
      due: new Promise((resolve) => (current.confirm = resolve)),
    });
  }

  /** Hands over what was made, if it suits this opening. */
  function take(opening: Opening): Prepared | undefined {
    takeCount++;
    const preparedCard = prepared?.card;
    const isForAnother =
      preparedCard &&
      !(
        opening.byPointer &&
        preparedCard.mark === opening.mark &&
        preparedCard.content.action === opening.content.action
      );
    if (isForAnother || prepared?.host.wasRemoved()) discard();
    const taken = prepared;
    prepared = undefined;
    if (taken?.card) taken.host.layer.inert = false;
    return taken;
  }

  return { prepare, check, take };
}
