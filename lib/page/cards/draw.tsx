// Draws one card in this frame and keeps it placed.
import { render } from 'preact';
import cardCss from '@/components/card.css?inline';
import { IconButton } from '@/components/icon';
import { LiveCard } from '@/components/live-card';
import themeCss from '@/components/theme.css?inline';
import type { Answer } from '@/lib/intel/model';
import type { Box, CardContent } from '@/lib/messages/requests';
import { focusedElement } from '../text/flat-tree';
import layerCss from './layer.css?inline';
import { place, windowArea } from './place';

type Drawing = {
  content: CardContent;
  box: Box;
  /** The room that a frame has. The top frame has the window. */
  area?: Box;
  takesFocus: boolean;
  canIgnore: boolean;
  showsKnown: boolean;
  onAnswer: (answer: Answer) => void;
  onPin: (isPinned: boolean) => void;
  onClose: () => void;
};

function drawCard(layer: HTMLElement, drawing: Drawing, signal: AbortSignal): void {
  const { content, box, area, canIgnore, showsKnown, onAnswer } = drawing;
  function draw(isPinned: boolean): void {
    const togglePin = () => {
      drawing.onPin(!isPinned);
      draw(!isPinned);
    };
    const controls = (
      <>
        <IconButton name="pin" label="Pin" pressed={isPinned} onClick={togglePin} />
        <IconButton name="close" label="Close" onClick={drawing.onClose} />
      </>
    );
    render(<LiveCard {...{ content, controls, canIgnore, showsKnown, onAnswer }} />, layer);
  }

  const focusBefore = focusedElement();
  let hasFocus = false;
  const focusCard = () => layer.querySelector<HTMLElement>('.card')?.focus({ preventScroll: true });
  for (const type of ['focus', 'pointerup']) {
    addEventListener(type, () => (hasFocus = layer.matches(':focus-within')), { capture: true, signal });
  }

  const fit = () => void place(layer, box, area ?? windowArea());
  // Redrawing changes the card's size, and may remove the button that had the focus.
  const observer = new MutationObserver(() => {
    fit();
    if (hasFocus && document.hasFocus() && !layer.matches(':focus-within')) focusCard();
  });
  draw(false);
  fit();
  observer.observe(layer, { subtree: true, childList: true, characterData: true });
  visualViewport?.addEventListener('resize', fit, { signal });
  if (drawing.takesFocus) focusCard();

  signal.addEventListener('abort', () => {
    observer.disconnect();
    render(null, layer);
    if (hasFocus && (focusBefore instanceof HTMLElement || focusBefore instanceof SVGElement))
      focusBefore.focus({ preventScroll: true });
  });
}

export const drawer = { css: themeCss + cardCss + layerCss, drawCard };
