// Whether a page is light or dark around a value. A page's theme is often not the system's.
import type { Placing } from '@/lib/platform/messages/shapes';
import { ancestorsOf } from '../text/flat-tree';

/** A smaller box is a chip or a highlighted row, whose colour is not the theme's. */
const SMALLEST_SURFACE_PX = 100;

let canvas: OffscreenCanvasRenderingContext2D | null | undefined;

/** A canvas reads a colour in any notation. Both numbers are between 0 and 1. */
function readColour(colour: string): { lightness: number; opacity: number } {
  canvas ??= new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
  if (!canvas) return { lightness: 0, opacity: 0 };
  canvas.clearRect(0, 0, 1, 1);
  canvas.fillStyle = colour;
  canvas.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0, alpha = 0] = canvas.getImageData(0, 0, 1, 1).data;
  return { lightness: (0.3 * red + 0.59 * green + 0.11 * blue) / 255, opacity: alpha / 255 };
}

export const isOpaque = (element: Element): boolean =>
  readColour(getComputedStyle(element).backgroundColor).opacity > 0.8;

export function themeAround(near: Element | null): Placing['theme'] {
  const start = near ?? document.body ?? document.documentElement;
  const surfaces = [start, ...ancestorsOf(start)].filter(
    (each) => each.clientHeight >= SMALLEST_SURFACE_PX || each === document.body || each === document.documentElement,
  );
  const painted = surfaces.find((each) => isOpaque(each) || getComputedStyle(each).backgroundImage !== 'none');
  if (painted && isOpaque(painted))
    return readColour(getComputedStyle(painted).backgroundColor).lightness < 0.5 ? 'dark' : 'light';
  // On a picture or on the browser's own background, light text means a dark page.
  return readColour(getComputedStyle(surfaces[0] ?? start).color).lightness > 0.5 ? 'dark' : 'light';
}
