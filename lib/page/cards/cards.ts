// The open cards: any number that are pinned, and one that is not. This decides when each one closes.
import type { Indicator } from '@/lib/finder';
import type { Answer } from '@/lib/intel/findings';
import type { Box, Relayed } from '@/lib/platform/messages/requests';
import { parentElementOf, isUnchanged, type Mark } from '../marks/mark';
import { containsPoint } from '../text/geometry';
import { loadDrawer, world } from '../world';
import type { Preload, Drawer } from './draw';
import { createHost, keepVisible, type Host } from './host';
import { createOpenCard, isInUse, isStillAt, TOLERANCE_PX, type OpenCard, type Opening } from './open-card';
import { toTopCoordinates, frameArea, isTooSmall, relay, locateForTopFrame } from './relay';
import { createPreloader } from './preload';

/** The time that the pointer has to cross from a mark to its card. */
const CLOSE_DELAY_MS = 300;

type Options = {
  isConsole: () => boolean;
  onAnswer: (answer: Answer) => void;
  onRelayed: (indicator: Indicator) => void;
};

export function createCards({ isConsole, onAnswer, onRelayed }: Options, signal: AbortSignal) {
  let cards: OpenCard[] = [];
  let openCount = 0;
  /** How often all cards have been closed at once. An answer that was asked for before that is dropped. */
  let closeAllCount = 0;
  const preloader = createPreloader(draw);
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
    if (card.byPointer)
      card.closeTimer ??= setTimeout(() => (isInUse(card) ? cancelClose(card) : close(card)), CLOSE_DELAY_MS);
  }

  function trackPointer(card: OpenCard, isOnMark: boolean): void {
    if (card.role !== 'delegated') return isOnMark ? cancelClose(card) : scheduleClose(card);
    // The top frame refuses when it has closed the card meanwhile.
    if (isOnMark === Boolean(card.hasPointerLeft))
      void relay({ step: isOnMark ? 'stay' : 'leave' }).then((isOpen) => isOpen || close(card, false));
    card.hasPointerLeft = !isOnMark;
  }

  /** Listens only while a card is open. */
  function listen(card: OpenCard, host: Element): void {
    const options = { capture: true, signal: card.lifetime.signal };
    const isInside = (event: Event) => event.composedPath().includes(host) || card.layer?.matches(':hover');
    const on = <Type extends keyof WindowEventMap>(type: Type, listener: (event: WindowEventMap[Type]) => void) =>
      addEventListener(type, (event) => event.isTrusted && !card.isPinned && listener(event), options);

    on('pointermove', (event) =>
      trackPointer(
        card,
        Boolean(isInside(event)) || containsPoint(card.box, event.clientX, event.clientY, TOLERANCE_PX),
      ),
    );
    on(
      'pointerout',
      ({ relatedTarget }) =>
        (!relatedTarget || relatedTarget instanceof HTMLIFrameElement) && trackPointer(card, false),
    );
    on('pointerdown', (event) => isInside(event) || close(card));
    on('scroll', () => card.mark && !isStillAt(card.mark, card.box) && !card.layer?.matches(':hover') && close(card));
    const onKey = (event: KeyboardEvent) => {
      if (!event.isTrusted || event.key !== 'Escape' || card !== cards.at(-1)) return;
      // The page may close its own dialog on Escape, and the user meant only the card.
      if (!card.hasPointerLeft) event.preventDefault();
      if (!card.hasPointerLeft) event.stopImmediatePropagation();
      close(card);
    };
    addEventListener('keydown', onKey, options);
  }

  /** A card inside a pane of the page is hidden with it. A pinned one moves out then, and any other closes. */
  function watchPane(card: OpenCard, host: Host): void {
    const observer = new ResizeObserver(() => {
      if (card.isPinned) keepVisible(host);
      else if (host.element.parentNode !== document.documentElement && !host.layer.checkVisibility()) close(card);
    });
    observer.observe(host.layer);
    card.lifetime.signal.addEventListener('abort', () => observer.disconnect());
  }

  function draw(drawer: Drawer, card: OpenCard, host: Host, area?: Box, preload?: Preload): void {
    const { content, box, byPointer, role, lifetime } = card;
    card.layer = host.layer;
    const closeAllCountBefore = closeAllCount;
    // What a Console site's card reads from the cache unasked must not colour marks if the site becomes a Mark site.
    const isCacheOnly = isConsole() && (content.kind === 'list' || content.action === 'known');
    const events = {
      onAnswer: (answer: Answer) => void (isCacheOnly || closeAllCount !== closeAllCountBefore || onAnswer(answer)),
      onReady(): void {
        host.attach();
        watchPane(card, host);
      },
      onPin: (isPinned: boolean) => (card.isPinned = isPinned),
      onClose: () => close(card),
    };
    const permissions = { canIgnore: Boolean(card.mark), showsKnown: isConsole() && !role };
    drawer.drawCard(
      host.layer,
      { content, box, area, preload, takesFocus: !byPointer, ...permissions, ...events },
      lifetime.signal,
    );
  }

  /** Says whether a card could be drawn at all. */
  async function open(opening: Opening, role?: 'guest'): Promise<boolean> {
    const openId = ++openCount;
    const drawer = world.loupeDrawer ?? (await loadDrawer());
    if (!drawer || signal.aborted) return false;
    // While this waited for the worker, a later card may have opened, and that one stays.
    if (openId !== openCount) return true;
    for (const card of cards) if (!card.isPinned) close(card);
    const prepared = preloader.take(opening) ?? { host: createHost(drawer.css, parentElementOf(opening.mark)) };
    const { host, card = createOpenCard(opening, role), confirm } = prepared;
    const { element } = host;
    const { content, box, byPointer, lifetime } = card;
    cards.push(card);
    lifetime.signal.addEventListener('abort', () => element.remove());
    listen(card, element);
    confirm?.();
    if (confirm) return true;

    const area = window === top ? undefined : await frameArea(host);
    if (lifetime.signal.aborted) return true;
    if (area && isTooSmall(area)) {
      card.role = 'delegated';
      if (await relay({ step: 'open', content, byPointer, ...locateForTopFrame(box) })) {
        element.remove();
        if (content.kind === 'one' && content.subject.indicator) onRelayed(content.subject.indicator);
        return true;
      }
      card.role = undefined;
    }
    if (!lifetime.signal.aborted) draw(drawer, card, host, area);
    return true;
  }

  /** Also those that are pinned, and one that is about to open. */
  function closeAll(): void {
    openCount++;
    closeAllCount++;
    for (const card of cards) close(card, false);
  }

  signal.addEventListener('abort', closeAll);

  return {
    /** Keys go to the frame with the focus, and a hover card may be open in another. */
    passOnEscape({ isTrusted, key }: KeyboardEvent): void {
      if (isTrusted && key === 'Escape' && !cards.length && (window !== top || window.length > 0))
        void relay({ step: 'escape' });
    },
    open,
    closeAll,
    closeGuest: (guest: string) => cards.filter((card) => card.guest === guest).forEach((card) => close(card)),
    prepare: preloader.prepare,
    checkSpare: preloader.check,
    isShowing: (mark: Mark) => cards.some((card) => card.mark === mark && !card.hasPointerLeft),
    /** A card goes with its value. It also goes when another slides into that place, unless the user is in the card. */
    onMarks(marks: readonly Mark[]): void {
      const card = unpinnedCard();
      if (!card?.mark) return;
      const { mark, box } = card;
      const sameValue = [mark, ...marks.filter(({ key }) => key === mark.key)].filter(isUnchanged);
      card.mark = sameValue.find((each) => isStillAt(each, box)) ?? (isInUse(card) ? sameValue[0] : undefined);
      if (!card.mark) close(card);
    },
    async onRelayed(relayed: Relayed, guest?: string): Promise<boolean> {
      if (relayed.step === 'open')
        return open({ ...relayed, guest, box: toTopCoordinates(relayed.box, relayed.place) }, 'guest');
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
