import { computePosition, flip, offset, shift, type Platform } from '@floating-ui/core';
import type { Box, Placing } from '@/lib/platform/messages/shapes';

const EDGE_PX = 8;
const GAP_PX = 6;
/** Beside a column, the card is raised so that its verdict is level with the row. */
const RAISE_PX = 14;

/** The part of the window that is on screen. Pinch zoom and scrollbars make it smaller. */
export function windowArea(): Box {
  const { offsetLeft: x = 0, offsetTop: y = 0, width = innerWidth, height = innerHeight } = visualViewport ?? {};
  return { x, y, width, height };
}

/** All boxes are already in viewport coordinates, so Floating UI does not need its DOM platform. */
const viewportPlatform = (anchor: Box, size: { width: number; height: number }, area: Box): Platform => ({
  getElementRects: () => ({ reference: anchor, floating: { x: 0, y: 0, ...size } }),
  getDimensions: () => size,
  getClippingRect: () => area,
});

const setPixels = ({ style }: HTMLElement, name: string, pixels: number) =>
  style.setProperty(name, `${Math.round(pixels)}px`);

export function setAvailableSize(layer: HTMLElement, area: Box): void {
  setPixels(layer, '--room-x', area.width - 2 * EDGE_PX);
  setPixels(layer, '--room-y', area.height - 2 * EDGE_PX);
}

/** Puts the card beside a column or below a value in prose. If it does not fit there, it goes to another side. */
export async function positionCard(layer: HTMLElement, { box: anchor, isBeside }: Placing, area: Box): Promise<void> {
  setAvailableSize(layer, area);
  const card = layer.querySelector('.card');
  if (!card) return;
  const { width, height } = card.getBoundingClientRect();
  const { x, y } = await computePosition(anchor, card, {
    placement: isBeside ? 'right-start' : 'bottom-start',
    platform: viewportPlatform(anchor, { width, height }, area),
    middleware: [
      offset(({ placement }) =>
        /^(left|right)/.test(placement) ? { mainAxis: 2 * GAP_PX, crossAxis: -RAISE_PX } : GAP_PX,
      ),
      flip({
        padding: EDGE_PX,
        crossAxis: false,
        fallbackPlacements: isBeside
          ? ['left-start', 'bottom-start', 'top-start']
          : ['top-start', 'right-start', 'left-start'],
      }),
      shift({ padding: EDGE_PX, crossAxis: true }),
    ],
  });
  setPixels(layer, '--x', x);
  setPixels(layer, '--y', y);
}
