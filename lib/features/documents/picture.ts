// The QR codes in a picture. Its text is not read.
import { imageMeta } from 'image-meta';
import { megapixels, MOST_PIXELS, MOST_PIXELS_IN_ALL, type Budget } from './limits';
import { damaged, Unreadable, type Piece } from './piece';
import { qrCodesIn, SMALLEST_SIDE } from './qr-codes';

/** The size comes from the header, because a small file can unpack to more pixels than there is memory for. */
function sizeOf(bytes: Uint8Array): { width: number; height: number } {
  try {
    const { width = 0, height = 0 } = imageMeta(bytes);
    return { width, height };
  } catch (cause) {
    throw damaged('picture', cause);
  }
}

export async function readPicture(bytes: Uint8Array, budget: Budget): Promise<Piece[]> {
  const size = sizeOf(bytes);
  if (Math.min(size.width, size.height) < SMALLEST_SIDE) return [];
  if (size.width * size.height > MOST_PIXELS)
    throw new Unreadable(`over the limit of ${megapixels(MOST_PIXELS)}. Crop it to the QR code.`);
  if ((budget.pixels -= size.width * size.height) < 0)
    throw new Unreadable(`past the limit of ${megapixels(MOST_PIXELS_IN_ALL)} for the pictures in one file.`);

  const bitmap = await createImageBitmap(new Blob([bytes.slice()])).catch((cause: unknown) => {
    throw damaged('picture', cause);
  });
  const { width, height } = bitmap;
  const canvas = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!;
  // A mid grey shows a black or a white code that has a transparent background.
  canvas.fillStyle = '#999';
  canvas.fillRect(0, 0, width, height);
  canvas.drawImage(bitmap, 0, 0);
  bitmap.close();
  return qrCodesIn({ data: canvas.getImageData(0, 0, width, height).data, width, height });
}
