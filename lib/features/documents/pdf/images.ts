// Finds QR codes in the images of a PDF page. The page is not drawn.
import { ImageKind, OPS, type PDFPageProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import type { Budget } from '../limits';
import type { Piece } from '../piece';
import type { Pixels } from '../qr-codes';

/** A mask has no `kind`, and one bit for each pixel. The library keeps most images apart, and gives their id. */
type Image = { data?: Uint8Array | string; width: number; height: number; kind?: number };

const PAINTS = new Set<number>([
  OPS.paintImageXObject,
  OPS.paintImageXObjectRepeat,
  OPS.paintInlineImageXObject,
  OPS.paintImageMaskXObject,
]);
const SMALLEST_SIDE = 21;

const objectOf = (page: PDFPageProxy, id: string): Promise<Image | null> =>
  new Promise((resolve) => (id.startsWith('g_') ? page.commonObjs : page.objs).get(id, resolve));

function pixelsOf(bytes: Uint8Array, { width, height, kind }: Image): Pixels {
  const grey = new Uint32Array(width * height);
  const step = kind === ImageKind.RGBA_32BPP ? 4 : kind === ImageKind.RGB_24BPP ? 3 : 0;
  const rowBytes = Math.ceil(width / 8);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at++) {
      const from = at * step;
      let level = step
        ? (bytes[from]! + 2 * bytes[from + 1]! + bytes[from + 2]!) >> 2
        : ((bytes[y * rowBytes + (x >> 3)]! >> (7 - (x & 7))) & 1) * 255;
      // What is transparent shows the white of the paper.
      if (step === 4) level = 255 - (((255 - level) * bytes[from + 3]!) >> 8);
      grey[at] = 0xff000000 | (level * 0x010101);
    }
  }
  return { data: new Uint8ClampedArray(grey.buffer), width, height };
}

export async function qrCodesOnPage(page: PDFPageProxy, budget: Budget): Promise<Piece[]> {
  if (budget.pixels < 0) return [];
  const { fnArray, argsArray } = await page.getOperatorList();
  const painted = new Set<Image | string>(
    fnArray.flatMap((operation, at) => (PAINTS.has(operation) ? [argsArray[at][0]] : [])),
  );
  const pieces: Piece[] = [];
  for (const each of painted) {
    const id = typeof each === 'string' ? each : each.data;
    const image = typeof id === 'string' ? await objectOf(page, id) : (each as Image);
    if (typeof image?.data !== 'object' || Math.min(image.width, image.height) < SMALLEST_SIDE) continue;
    if ((budget.pixels -= image.width * image.height) < 0) break;
    const { qrCodesIn } = await import('../qr-codes');
    pieces.push(...(await qrCodesIn(pixelsOf(image.data, image))));
  }
  return pieces;
}
