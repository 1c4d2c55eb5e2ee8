// The state of one open card.
import type { Box, CardContent, Opener, Placing } from '@/lib/platform/messages/shapes';
import { boxesOf, type Mark } from '../marks/mark';
import { containsPoint, plainBox } from '../text/geometry';

export const TOLERANCE_PX = 6;

export type CardRequest = {
  content: CardContent;
  box: Box;
  mark?: Mark;
  /** The box widened to its column, if the value stands in one. */
  column?: Box;
  /** Without it, the card takes the theme of this frame. */
  theme?: Placing['theme'];
  opener: Opener;
  /** Set on a card that this frame draws for another frame. It is the worker's name for the other frame's site. */
  guest?: string;
};

export type OpenCard = CardRequest & {
  lifetime: AbortController;
  layer?: HTMLElement;
  isPinned?: boolean;
  /** `delegated`: the top frame draws the card for this frame. `guest`: this frame draws it for another frame. */
  role?: 'delegated' | 'guest';
  /** The pointer has left the mark. */
  hasPointerLeft?: boolean;
  closeTimer?: ReturnType<typeof setTimeout>;
};

export const createOpenCard = (opening: CardRequest, role?: 'guest'): OpenCard => ({
  ...opening,
  box: plainBox(opening.box),
  role,
  lifetime: new AbortController(),
});

export const isInUse = ({ isPinned, layer }: OpenCard) =>
  isPinned || layer?.querySelector('.card:hover, .card:focus-within');

export const isStillAt = (mark: Mark, { x, y, width, height }: Box) =>
  boxesOf(mark).some((box) => containsPoint(box, x + width / 2, y + height / 2, TOLERANCE_PX));

/** A card in which a note is being typed stays open when its value moves or goes. */
export const isTypedIn = (card?: OpenCard): boolean => Boolean(card?.layer?.querySelector('input:focus'));
