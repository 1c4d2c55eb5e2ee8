// Draws one card in this frame and keeps it placed.
import { render } from 'preact';
import cardCss from '@/components/card/card.css?inline';
import { IconButton } from '@/components/ui/icon';
import { LiveCard } from '@/components/card/live-card';
import themeCss from '@/components/ui/theme.css?inline';
import type { Answer } from '@/lib/intel/findings';
import type { Box, CardContent } from '@/lib/platform/messages/requests';
import { send } from '@/lib/platform/messages/send';
import { focusedElement } from '../text/flat-tree';
import layerCss from './layer.css?inline';
import { positionCard, setAvailableSize, windowArea } from './position';

/** A cached answer is in by then, so its card is laid out once and does not jump from one size to another. */
const CACHED_WITHIN_MS = 80;
/** What the compositor begins to draw is on screen a frame later. */
const COMPOSITOR_DELAY_MS = 16;

/** A card that is made during a hover's delay. `due` never settles if the pointer moves on. */
export type Preload = { showsAt: number; due: Promise<void> };

type DrawOptions = {
  content: CardContent;
  box: Box;
  /** The room that a frame has. The top frame has the window. */
  area?: Box;
  preload?: Preload;
  takesFocus: boolean;
  canIgnore: boolean;
  showsKnown: boolean;
  onAnswer: (answer: Answer) => void;
  /** The layer is needed in the page now. */
  onReady: () => void;
  onPin: (isPinned: boolean) => void;
  onClose: () => void;
};

/** The compositor runs this by itself, so the card appears on time however long the page takes over a frame. */
function hideUntil(layer: HTMLElement, showsAt: number): void {
  const now = performance.now();
  const delay = showsAt - COMPOSITOR_DELAY_MS - now;
  if (delay > 0) layer.animate({ opacity: [0, 1] }, { delay, duration: 1, fill: 'backwards' }).startTime = now;
}

/** A card has no `useEffect`: that asks for a frame while the answer is awaited, and the card would miss it. */
function drawCard(layer: HTMLElement, options: DrawOptions, signal: AbortSignal): void {
  const { content, box, area, preload, canIgnore, showsKnown, onAnswer } = options;
  // Any change to a node of the page's document, even a loose one, has Chromium paint all the marks again.
  const container = document.implementation.createHTMLDocument().createElement('div');
  const from = content.kind === 'list' && content.from !== 'link' ? content.from : undefined;
  const onOpenAsList =
    from && (() => void send({ type: 'open', destination: { page: 'bulk', from } }).catch(() => undefined));
  function draw(isPinned: boolean): void {
    const togglePin = () => {
      options.onPin(!isPinned);
      draw(!isPinned);
    };
    const controls = (
      <>
        <IconButton name="pin" label="Pin" pressed={isPinned} onClick={togglePin} />
        <IconButton name="close" label="Close" onClick={options.onClose} />
      </>
    );
    render(
      <LiveCard {...{ content, controls, canIgnore, showsKnown, onAnswer, onOpenAsList }} due={preload?.due} />,
      container,
    );
  }

  const focusBefore = focusedElement();
  let hasFocus = false;
  const focusCard = () => layer.querySelector<HTMLElement>('.card')?.focus({ preventScroll: true });
  // A click in another frame takes the focus without an event in this one's elements.
  addEventListener('blur', () => (hasFocus = false), { signal });
  for (const type of ['focus', 'pointerup']) {
    addEventListener(type, () => (hasFocus = layer.matches(':focus-within')), { capture: true, signal });
  }

  function reposition(): void {
    void positionCard(layer, box, area ?? windowArea());
    // Redrawing may have removed the button that had the focus.
    if (hasFocus && !layer.matches(':focus-within')) focusCard();
  }
  // Measuring waits for the browser's own layout of the frame, which on a huge page would make a long task of ours.
  const firstLayout = new ResizeObserver(() => {
    firstLayout.disconnect();
    hasFocus = options.takesFocus;
    reposition();
  });
  function show(): void {
    setAvailableSize(layer, area ?? windowArea());
    options.onReady();
    layer.append(container);
    if (preload) hideUntil(layer, preload.showsAt);
    firstLayout.observe(layer);
  }
  let frame = 0;
  // After a layout between frames Chromium first looks what is under the pointer, and on a huge page that is slow.
  const showSoon = () => void (frame ||= requestAnimationFrame(show));
  function showIfReady(): void {
    if (container.isConnected) reposition();
    else if (!container.querySelector('[aria-busy=true]')) showSoon();
  }
  let cacheTimer: ReturnType<typeof setTimeout> | undefined;
  const waitForCache = () => void (frame || signal.aborted || (cacheTimer = setTimeout(showSoon, CACHED_WITHIN_MS)));
  if (preload) void preload.due.then(waitForCache);
  else waitForCache();
  const observer = new MutationObserver(showIfReady);
  draw(false);
  showIfReady();
  observer.observe(container, { subtree: true, childList: true, characterData: true });
  visualViewport?.addEventListener('resize', () => container.isConnected && reposition(), { signal });

  signal.addEventListener('abort', () => {
    clearTimeout(cacheTimer);
    cancelAnimationFrame(frame);
    observer.disconnect();
    firstLayout.disconnect();
    render(null, container);
    if (hasFocus && (focusBefore instanceof HTMLElement || focusBefore instanceof SVGElement))
      focusBefore.focus({ preventScroll: true });
  });
}

export const drawer = { css: themeCss + cardCss + layerCss, drawCard };

export type Drawer = typeof drawer;
