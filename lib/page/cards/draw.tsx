// Draws one card in this frame and keeps it in position.
import { render } from 'preact';
import cardCss from '@/components/card/card.css?inline';
import type { CardProps } from '@/components/card/card';
import { IconButton } from '@/components/ui/icon';
import { LiveCard } from '@/components/card/live-card';
import menuCss from '@/components/ui/menu.css?inline';
import themeCss from '@/components/ui/theme.css?inline';
import type { Answer } from '@/lib/intel/findings';
import type { Box, CardContent, Placing } from '@/lib/platform/messages/shapes';
import { send } from '@/lib/platform/messages/send';
import { focusedElement } from '../text/flat-tree';
import layerCss from './layer.css?inline';
import { positionCard, setAvailableSize, windowArea } from './position';

/**
 * A cached answer arrives within this time. Waiting for it means that the card is laid out once and does not change
 * size.
 */
const CACHED_WITHIN_MS = 80;

type DrawOptions = {
  content: CardContent;
  placing: Placing;
  /** The visible part of an iframe. The top frame leaves this out and uses the window. */
  area?: Box;
  takesFocus: boolean;
  canIgnore: boolean;
  showsKnown: boolean;
  onAnswer: (answer: Answer) => void;
  /** Called when the layer must be attached to the page. */
  onReady: () => void;
  onFocus: () => void;
  onMove: CardProps['onMove'];
  onPin: (isPinned: boolean) => void;
  onClose: () => void;
};

/**
 * Cards must not use `useEffect`. It requests an animation frame while the answer is still on its way, and the card
 * would then miss that frame.
 */
function drawCard(layer: HTMLElement, options: DrawOptions, signal: AbortSignal): void {
  const { content, placing, area, canIgnore, showsKnown, onAnswer, onMove } = options;
  // The card is built in a separate document. Any change to a node of the page's document, even a detached node, makes
  // Chromium repaint all the marks.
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
    render(<LiveCard {...{ content, controls, canIgnore, showsKnown, onAnswer, onOpenAsList, onMove }} />, container);
  }

  const focusBefore = focusedElement();
  let hasFocus = false;
  const focusCard = () => layer.querySelector<HTMLElement>('.card')?.focus({ preventScroll: true });
  // A click in another frame takes the focus away without any event on this frame's elements.
  addEventListener('blur', () => (hasFocus = false), { signal });
  for (const type of ['focus', 'pointerup']) {
    addEventListener(type, () => (hasFocus = layer.matches(':focus-within')), { capture: true, signal });
  }

  function reposition(): void {
    void positionCard(layer, placing, area ?? windowArea());
    // Redrawing may have removed the button that had the focus.
    if (hasFocus && !layer.matches(':focus-within')) focusCard();
  }
  // The card is measured after the browser's own layout. Forcing a layout earlier would cause a long task on a huge
  // page.
  const firstLayout = new ResizeObserver(() => {
    firstLayout.disconnect();
    hasFocus = options.takesFocus;
    reposition();
    if (hasFocus) options.onFocus();
  });
  function show(): void {
    setAvailableSize(layer, area ?? windowArea());
    layer.style.colorScheme = placing.theme;
    options.onReady();
    layer.append(container);
    firstLayout.observe(layer);
  }
  let frame = 0;
  // The card is shown in an animation frame. After a layout between frames, Chromium first runs a hit test at the
  // pointer, which is slow on a huge page.
  const showSoon = () => void (frame ||= requestAnimationFrame(show));
  function showIfReady(): void {
    if (container.isConnected) reposition();
    else if (!container.querySelector('[aria-busy=true]')) showSoon();
  }
  const cacheTimer = setTimeout(showSoon, CACHED_WITHIN_MS);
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

export const cardRenderer = { css: themeCss + menuCss + cardCss + layerCss, drawCard };

export type CardRenderer = typeof cardRenderer;
