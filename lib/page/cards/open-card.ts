// One card in a page, from its opening on.
import type { Box, CardContent } from '@/lib/platform/messages/requests';
import { boxesOf, type Mark } from '../marks/mark';
import { holds, plainBox } from '../text/geometry';

export const SLACK_PX = 6;

export type Opening = {
  content: CardContent;
  box: Box;
  mark?: Mark;
  byPointer: boolean;
  /** For a card that we draw for another frame: the worker's name for that frame's site. */
  guest?: string;
};

export type OpenCard = Opening & {
  life: AbortController;
  layer?: HTMLElement;
  isPinned?: boolean;
  /** `away`: the top frame draws it for us. `guest`: we draw it for another frame. */
  role?: 'away' | 'guest';
  /** The pointer has left the mark. */
  isLeft?: boolean;
  leaving?: ReturnType<typeof setTimeout>;
};

export const cardFor = (opening: Opening, role?: 'guest'): OpenCard => ({
  ...opening,
  box: plainBox(opening.box),
  role,
  life: new AbortController(),
});

export const isHeld = ({ isPinned, layer }: OpenCard) =>
  isPinned || layer?.querySelector('.card:hover, .card:focus-within');

export const isInPlace = (mark: Mark, { x, y, width, height }: Box) =>
  boxesOf(mark).some((box) => holds(box, x + width / 2, y + height / 2, SLACK_PX));
