// Prepares a card during the hover delay, because the request, the layout and the paint together take several frames.
import type { Box } from '@/lib/platform/messages/shapes';
import { parentElementOf } from '../marks/mark';
import { loadCardRenderer } from '../world';
import type { Preload, CardRenderer } from './draw';
import { createHost, type Host } from './host';
import { createOpenCard, isStillAt, type OpenCard, type CardRequest } from './open-card';
import { frameArea, isTooSmall } from './relay';

/**
 * An empty host, or a host with a card that is still invisible. `confirm` tells that card that the hover delay has
 * ended.
 */
type Prepared = { host: Host; card?: OpenCard; confirm?: () => void };

type Draw = (cardRenderer: CardRenderer, card: OpenCard, host: Host, area: Box | undefined, preload: Preload) => void;

/** When to build a card, and when to show it. */
type Timing = { buildAt: number; showsAt: number };

const sleepUntil = (time: number) => new Promise((resolve) => setTimeout(resolve, time - performance.now()));

const hasMoved = ({ mark, box }: CardRequest) => mark !== undefined && !isStillAt(mark, box);

export function createPreloader(draw: Draw) {
  let prepared: Prepared | undefined;
  let takeCount = 0;

  function discard(): void {
    prepared?.card?.lifetime.abort();
    prepared?.host.element.remove();
    prepared = undefined;
  }

  /**
   * Discards the prepared card as soon as its value moves or changes. Otherwise it would still appear when the delay
   * ends.
   */
  function check(): void {
    if (prepared?.card && hasMoved(prepared.card)) discard();
  }

  /** Creates the host. If `timing` is given, it also builds the card, which stays invisible until `showsAt`. */
  async function prepare(opening: CardRequest, timing: Timing | undefined, signal: AbortSignal): Promise<void> {
    const takeCountBefore = takeCount;
    const cardRenderer = await loadCardRenderer();
    // If the worker is slow, the card may already have opened without this preparation.
    if (!cardRenderer || takeCount !== takeCountBefore || signal.aborted || prepared || hasMoved(opening)) return;
    const current: Prepared = (prepared = { host: createHost(cardRenderer.css, parentElementOf(opening.mark)) });
    signal.addEventListener('abort', () => prepared === current && discard());
    if (!timing) return current.host.attach();
    const { buildAt, showsAt } = timing;
    if (buildAt > performance.now()) await sleepUntil(buildAt);
    if (prepared !== current) return;
    const area = window === top ? undefined : await frameArea(current.host);
    if (prepared !== current || hasMoved(opening) || (area && isTooSmall(area))) return;
    current.card = createOpenCard(opening);
    // In a small window the invisible card covers its own mark, and would take the pointer events from it.
    current.host.layer.inert = true;
    addEventListener('scroll', check, { capture: true, passive: true, signal });
    draw(cardRenderer, current.card, current.host, area, {
      showsAt,
      due: new Promise((resolve) => (current.confirm = resolve)),
    });
  }

  /** Returns the prepared host and card, if they match this opening. */
  function take(opening: CardRequest): Prepared | undefined {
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
