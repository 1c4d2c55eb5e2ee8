// The open cards: any number that are pinned, and one that is not. This decides when each one closes.
import type { Indicator } from '@/lib/finder';
import type { Answer } from '@/lib/intel/findings';
import type { Box, Relayed } from '@/lib/platform/messages/requests';
import { holderOf, isIntact, type Mark } from '../marks/mark';
import { holds } from '../text/geometry';
import { world } from '../world';
import type { Ahead, Drawer } from './draw';
import { createHost, keepShown, type Host } from './host';
import { loadDrawer } from './load';
import { cardFor, isHeld, isInPlace, SLACK_PX, type OpenCard, type Opening } from './open-card';
import { boxInTop, frameArea, isTooSmall, relay, whereFromTop } from './relay';
import { keepSpare } from './spare';

/** The time that the pointer has to cross from a mark to its card. */
const GRACE_MS = 300;

type Options = {
  isConsole: () => boolean;
  onAnswer: (answer: Answer) => void;
  onRelayed: (indicator: Indicator) => void;
};

export function createCards({ isConsole, onAnswer, onRelayed }: Options, signal: AbortSignal) {
  let cards: OpenCard[] = [];
  let openings = 0;
  /** How often all cards have been closed at once. An answer that was asked for before that is dropped. */
  let clearings = 0;
  const spare = keepSpare(draw);
  const loose = () => cards.findLast(({ isPinned }) => !isPinned);

  function close(card: OpenCard | undefined, tellsTop = true): void {
    if (!card || !cards.includes(card)) return;
    cards = cards.filter((each) => each !== card);
    clearTimeout(card.leaving);
    card.life.abort();
    if (card.role === 'away' && tellsTop) void relay({ step: 'close' });
  }

  function stay(card: OpenCard): void {
    clearTimeout(card.leaving);
    card.leaving = undefined;
  }

  function leave(card: OpenCard): void {
    if (card.byPointer) card.leaving ??= setTimeout(() => (isHeld(card) ? stay(card) : close(card)), GRACE_MS);
  }

  function follow(card: OpenCard, isOnMark: boolean): void {
    if (card.role !== 'away') return isOnMark ? stay(card) : leave(card);
    // The top frame refuses when it has closed the card meanwhile.
    if (isOnMark === Boolean(card.isLeft))
      void relay({ step: isOnMark ? 'stay' : 'leave' }).then((isOpen) => isOpen || close(card, false));
    card.isLeft = !isOnMark;
  }

  /** Listens only while a card is open. */
  function listen(card: OpenCard, host: Element): void {
    const options = { capture: true, signal: card.life.signal };
    const isInside = (event: Event) => event.composedPath().includes(host) || card.layer?.matches(':hover');
    const on = <Type extends keyof WindowEventMap>(type: Type, hear: (event: WindowEventMap[Type]) => void) =>
      addEventListener(type, (event) => event.isTrusted && !card.isPinned && hear(event), options);

    on('pointermove', (event) =>
      follow(card, Boolean(isInside(event)) || holds(card.box, event.clientX, event.clientY, SLACK_PX)),
    );
    on(
      'pointerout',
      ({ relatedTarget }) => (!relatedTarget || relatedTarget instanceof HTMLIFrameElement) && follow(card, false),
    );
    on('pointerdown', (event) => isInside(event) || close(card));
    on('scroll', () => card.mark && !isInPlace(card.mark, card.box) && !card.layer?.matches(':hover') && close(card));
    const onKey = (event: KeyboardEvent) => {
      if (!event.isTrusted || event.key !== 'Escape' || card !== cards.at(-1)) return;
      // The page may close its own dialog on Escape, and the user meant only the card.
      if (!card.isLeft) event.preventDefault();
      if (!card.isLeft) event.stopImmediatePropagation();
      close(card);
    };
    addEventListener('keydown', onKey, options);
  }

  /** A card inside a pane of the page is hidden with it. A pinned one moves out then, and any other closes. */
  function followPane(card: OpenCard, host: Host): void {
    const observer = new ResizeObserver(() => {
      if (card.isPinned) keepShown(host);
      else if (host.element.parentNode !== document.documentElement && !host.layer.checkVisibility()) close(card);
    });
    observer.observe(host.layer);
    card.life.signal.addEventListener('abort', () => observer.disconnect());
  }

  function draw(drawer: Drawer, card: OpenCard, host: Host, area?: Box, ahead?: Ahead): void {
    const { content, box, byPointer, role, life } = card;
    card.layer = host.layer;
    const clearingsBefore = clearings;
    // What a Console site's card reads from the cache unasked must not colour marks if the site becomes a Mark site.
    const isUnasked = isConsole() && (content.kind === 'list' || content.action === 'known');
    const events = {
      onAnswer: (answer: Answer) => void (isUnasked || clearings !== clearingsBefore || onAnswer(answer)),
      onReady(): void {
        host.attach();
        followPane(card, host);
      },
      onPin: (isPinned: boolean) => (card.isPinned = isPinned),
      onClose: () => close(card),
    };
    const rights = { canIgnore: Boolean(card.mark), showsKnown: isConsole() && !role };
    drawer.drawCard(
      host.layer,
      { content, box, area, ahead, takesFocus: !byPointer, ...rights, ...events },
      life.signal,
    );
  }

  /** Says whether a card could be drawn at all. */
  async function open(opening: Opening, role?: 'guest'): Promise<boolean> {
    const turn = ++openings;
    const drawer = world.loupeDrawer ?? (await loadDrawer());
    if (!drawer || signal.aborted) return false;
    // While this waited for the worker, a later card may have opened, and that one stays.
    if (turn !== openings) return true;
    for (const card of cards) if (!card.isPinned) close(card);
    const made = spare.take(opening) ?? { host: createHost(drawer.css, holderOf(opening.mark)) };
    const { host, card = cardFor(opening, role), confirm } = made;
    const { element } = host;
    const { content, box, byPointer, life } = card;
    cards.push(card);
    life.signal.addEventListener('abort', () => element.remove());
    listen(card, element);
    confirm?.();
    if (confirm) return true;

    const area = window === top ? undefined : await frameArea(host);
    if (life.signal.aborted) return true;
    if (area && isTooSmall(area)) {
      card.role = 'away';
      if (await relay({ step: 'open', content, byPointer, ...whereFromTop(box) })) {
        element.remove();
        if (content.kind === 'one' && content.subject.indicator) onRelayed(content.subject.indicator);
        return true;
      }
      card.role = undefined;
    }
    if (!life.signal.aborted) draw(drawer, card, host, area);
    return true;
  }

  /** Also those that are pinned, and one that is about to open. */
  function closeAll(): void {
    openings++;
    clearings++;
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
    prepare: spare.prepare,
    checkSpare: spare.check,
    isShowing: (mark: Mark) => cards.some((card) => card.mark === mark && !card.isLeft),
    /** A card goes with its value. It also goes when another slides into that place, unless the user is in the card. */
    onMarks(marks: readonly Mark[]): void {
      const card = loose();
      if (!card?.mark) return;
      const { mark, box } = card;
      const alike = [mark, ...marks.filter(({ key }) => key === mark.key)].filter(isIntact);
      card.mark = alike.find((each) => isInPlace(each, box)) ?? (isHeld(card) ? alike[0] : undefined);
      if (!card.mark) close(card);
    },
    async onRelayed(relayed: Relayed, guest?: string): Promise<boolean> {
      if (relayed.step === 'open')
        return open({ ...relayed, guest, box: boxInTop(relayed.box, relayed.place) }, 'guest');
      const card = loose();
      if (relayed.step === 'escape') close(card);
      if (card?.role !== 'guest' || relayed.step === 'escape') return false;
      if (relayed.step === 'close') close(card);
      else follow(card, relayed.step === 'stay');
      return true;
    },
  };
}

export type Cards = ReturnType<typeof createCards>;
