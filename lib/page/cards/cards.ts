// Manages the open cards and decides when each one closes. Any number of cards can be pinned, but only one unpinned
// card is open at a time.
import type { Move } from '@/components/card/keys';
import type { Indicator } from '@/lib/finder';
import type { Answer } from '@/lib/intel/findings';
import { send } from '@/lib/platform/messages/send';
import type { Box, Placing, Relayed } from '@/lib/platform/messages/shapes';
import { parentElementOf, isUnchanged, type Mark } from '../marks/mark';
import { elementAt } from '../text/flat-tree';
import { containsPoint } from '../text/geometry';
import { world } from '../first/shell';
import { loadCardRenderer } from './load-renderer';
import type { CardRenderer } from './draw';
import { createHost, keepVisible, type Host } from './host';
import {
  createOpenCard,
  isInUse,
  isStillAt,
  isTypedIn,
  TOLERANCE_PX,
  type OpenCard,
  type CardRequest,
} from './open-card';
import { toTopCoordinates, frameArea, isTooSmall, relay, locateForTopFrame } from './relay';
import { dropKeys, holdKeys, releaseKeys } from './shield';
import { themeAround } from './theme';

/** How long the pointer may take to move from a mark to its card. */
const CLOSE_DELAY_MS = 300;

type Options = {
  isConsole: () => boolean;
  onAnswer: (answer: Answer) => void;
  onRelayed: (indicator: Indicator) => void;
};

export function createCards({ isConsole, onAnswer, onRelayed }: Options, signal: AbortSignal) {
  let cards: OpenCard[] = [];
  let openCount = 0;
  /** Counts the calls of `closeAll`. An answer that was requested before the latest call is ignored. */
  let closeAllCount = 0;
  const unpinnedCard = () => cards.findLast(({ isPinned }) => !isPinned);

  function close(card: OpenCard | undefined, notifiesTop = true): void {
    if (!card || !cards.includes(card)) return;
    cards = cards.filter((each) => each !== card);
    clearTimeout(card.closeTimer);
    card.lifetime.abort();
    if (card.role === 'delegated' && notifiesTop) void relay({ step: 'close' });
  }

  function cancelClose(card: OpenCard): void {
    clearTimeout(card.closeTimer);
    card.closeTimer = undefined;
  }

  function scheduleClose(card: OpenCard): void {
    if (card.opener === 'pointer')
      card.closeTimer ??= setTimeout(() => (isInUse(card) ? cancelClose(card) : close(card)), CLOSE_DELAY_MS);
  }

  function trackPointer(card: OpenCard, isOnMark: boolean): void {
    if (card.role !== 'delegated') return isOnMark ? cancelClose(card) : scheduleClose(card);
    // The top frame returns false if it has already closed the card.
    if (isOnMark === Boolean(card.hasPointerLeft))
      void relay({ step: isOnMark ? 'stay' : 'leave' }).then((isOpen) => isOpen || close(card, false));
    card.hasPointerLeft = !isOnMark;
  }

  /** Adds the listeners that close a card. They are removed when the card closes. */
  function listen(card: OpenCard, host: Element): void {
    const options = { capture: true, signal: card.lifetime.signal };
    const isInside = (event: Event) => event.composedPath().includes(host) || card.layer?.matches(':hover');
    const on = <Type extends keyof WindowEventMap>(type: Type, listener: (event: WindowEventMap[Type]) => void) =>
      addEventListener(type, (event) => event.isTrusted && !card.isPinned && listener(event), options);

    on('pointermove', (event) =>
      trackPointer(
        card,
        Boolean(isInside(event)) || containsPoint(card.column ?? card.box, event.clientX, event.clientY, TOLERANCE_PX),
      ),
    );
    on(
      'pointerout',
      ({ relatedTarget }) =>
        (!relatedTarget || relatedTarget instanceof HTMLIFrameElement) && trackPointer(card, false),
    );
    on('pointerdown', (event) => isInside(event) || close(card));
    const isHeld = () => card.layer?.matches(':hover') || isTypedIn(card);
    on('scroll', () => card.mark && !isStillAt(card.mark, card.box) && !isHeld() && close(card));
    const onKey = (event: KeyboardEvent) => {
      if (!event.isTrusted || event.key !== 'Escape' || card !== cards.at(-1)) return;
      // The page may close its own dialog on Escape, but the user only wanted to close the card.
      if (!card.hasPointerLeft) event.preventDefault();
      if (!card.hasPointerLeft) event.stopImmediatePropagation();
      close(card);
    };
    addEventListener('keydown', onKey, options);
  }

  /**
   * When the page hides a pane, a card inside that pane is hidden too. A pinned card then moves out of the pane, and
   * any other card closes.
   */
  function watchPane(card: OpenCard, host: Host): void {
    const observer = new ResizeObserver(() => {
      if (card.isPinned) keepVisible(host);
      else if (host.element.parentNode !== document.documentElement && !host.layer.checkVisibility()) close(card);
    });
    observer.observe(host.layer);
    card.lifetime.signal.addEventListener('abort', () => observer.disconnect());
  }

  /** The worker does the stepping, because the next value may be in another frame. */
  async function move(card: OpenCard, to: Move): Promise<boolean> {
    holdKeys();
    const step = { by: to === 'previous' ? -1 : 1, onlyThreats: to === 'next-threat' } as const;
    const hasMoved = await send({ type: 'step', ...step, isForGuest: card.role === 'guest' }).catch(() => false);
    if (hasMoved && !card.isPinned) close(card);
    if (!hasMoved || !unpinnedCard() || unpinnedCard()?.role === 'delegated') dropKeys();
    return hasMoved;
  }

  function draw(cardRenderer: CardRenderer, card: OpenCard, host: Host, placing: Placing, area?: Box): void {
    const { content, opener, role, lifetime } = card;
    card.layer = host.layer;
    const closeAllCountBefore = closeAllCount;
    // On a Console site, a card shows cached answers that the user did not ask for. They must not colour the marks if
    // the site later becomes a Mark site.
    const isCacheOnly = isConsole() && (content.kind === 'list' || content.action === 'known');
    const events = {
      onAnswer: (answer: Answer) => void (isCacheOnly || closeAllCount !== closeAllCountBefore || onAnswer(answer)),
      onReady(): void {
        host.attach();
        watchPane(card, host);
      },
      onFocus: releaseKeys,
      onMove: (to: Move) => move(card, to),
      onPin: (isPinned: boolean) => (card.isPinned = isPinned),
      onClose: () => close(card),
    };
    const permissions = { canIgnore: Boolean(card.mark), showsKnown: isConsole() && !role };
    cardRenderer.drawCard(
      host.layer,
      { content, placing, area, takesFocus: opener === 'command', ...permissions, ...events },
      lifetime.signal,
    );
  }

  /** Returns false if no card could be drawn. */
  async function open(opening: CardRequest, role?: 'guest'): Promise<boolean> {
    if (opening.opener === 'pointer' && isTypedIn(unpinnedCard())) return true;
    const openId = ++openCount;
    const cardRenderer = world.loupeCardRenderer ?? (await loadCardRenderer());
    if (!cardRenderer || signal.aborted) return false;
    // Another card may have opened while this one waited for the worker. The newer card stays.
    if (openId !== openCount) return true;
    for (const card of cards) if (!card.isPinned) close(card);
    const card = createOpenCard(opening, role);
    const { content, box, column, opener, lifetime } = card;
    const near = parentElementOf(card.mark) ?? (role ? null : elementAt(box.x + box.width / 2, box.y + box.height / 2));
    const placing = { box: column ?? box, isBeside: Boolean(column), theme: card.theme ?? themeAround(near) };
    const host = createHost(cardRenderer.css, near);
    const { element } = host;
    cards.push(card);
    lifetime.signal.addEventListener('abort', () => element.remove());
    listen(card, element);

    const area = window === top ? undefined : await frameArea(host);
    if (lifetime.signal.aborted) return true;
    if (area && isTooSmall(area)) {
      card.role = 'delegated';
      const { box: outerBox, place } = locateForTopFrame(placing.box);
      if (await relay({ step: 'open', content, opener, place, placing: { ...placing, box: outerBox } })) {
        element.remove();
        if (content.kind === 'one' && content.subject.indicator) onRelayed(content.subject.indicator);
        return true;
      }
      card.role = undefined;
    }
    if (!lifetime.signal.aborted) draw(cardRenderer, card, host, placing, area);
    return true;
  }

  /** Closes every card, including pinned cards and a card that is about to open. */
  function closeAll(): void {
    openCount++;
    closeAllCount++;
    for (const card of cards) close(card, false);
  }

  signal.addEventListener('abort', closeAll);

  return {
    /** Key events go to the focused frame, but a hover card may be open in another frame. */
    passOnEscape({ isTrusted, key }: KeyboardEvent): void {
      if (isTrusted && key === 'Escape' && !cards.length && (window !== top || window.length > 0))
        void relay({ step: 'escape' });
    },
    open,
    closeAll,
    closeGuest: (guest: string) => cards.filter((card) => card.guest === guest).forEach((card) => close(card)),
    /** The mark whose card is in use, from which stepping goes on. */
    currentMark: () => (cards.find(({ layer }) => layer?.matches(':focus-within')) ?? unpinnedCard())?.mark,
    isShowing: (mark: Mark) => cards.some((card) => card.mark === mark && !card.hasPointerLeft),
    /**
     * Closes the unpinned card when its value leaves the page. It also closes when another value moves into that
     * position, unless the user is using the card.
     */
    onMarks(marks: readonly Mark[]): void {
      const card = unpinnedCard();
      if (!card?.mark) return;
      const { mark, box } = card;
      const sameValue = [mark, ...marks.filter(({ key }) => key === mark.key)].filter(isUnchanged);
      card.mark = sameValue.find((each) => isStillAt(each, box)) ?? (isInUse(card) ? sameValue[0] : undefined);
      if (!card.mark && !isTypedIn(card)) close(card);
    },
    async onRelayed(relayed: Relayed, guest?: string): Promise<boolean> {
      if (relayed.step === 'open') {
        const { content, opener, place, placing } = relayed;
        const box = toTopCoordinates(placing.box, place);
        return open(
          { content, opener, guest, box, column: placing.isBeside ? box : undefined, theme: placing.theme },
          'guest',
        );
      }
      const card = unpinnedCard();
      if (relayed.step === 'escape') close(card);
      if (card?.role !== 'guest' || relayed.step === 'escape') return false;
      if (relayed.step === 'close') close(card);
      else trackPointer(card, relayed.step === 'stay');
      return true;
    },
  };
}

export type Cards = ReturnType<typeof createCards>;
