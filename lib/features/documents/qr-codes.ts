import { prepareZXingModule, readBarcodes } from 'zxing-wasm/reader';
import wasmUrl from 'zxing-wasm/reader/zxing_reader.wasm?url&inline';
import { bytesOfBase64, type Piece } from './piece';

/** Four bytes for each pixel: red, green, blue and alpha. */
export type Pixels = { data: Uint8ClampedArray<ArrayBuffer>; width: number; height: number };

/** The smallest QR code has 21 squares on a side. */
export const SMALLEST_SIDE = 21;
/** A picture that has one pixel for each square is enlarged before it is read. */
const SMALL_SIDE = 200;
const ENLARGEMENT = 4;

// The code is packaged, because the library would otherwise download it.
prepareZXingModule({ overrides: { wasmBinary: bytesOfBase64(wasmUrl.slice(wasmUrl.indexOf(',') + 1)).buffer } });

function enlarged({ data, width, height }: Pixels): Pixels {
  const from = new Uint32Array(data.buffer, data.byteOffset, width * height);
  const [wide, high] = [width * ENLARGEMENT, height * ENLARGEMENT];
  const to = Uint32Array.from(
    { length: wide * high },
    (_, at) => from[Math.floor(at / wide / ENLARGEMENT) * width + Math.floor((at % wide) / ENLARGEMENT)]!,
  );
  return { data: new Uint8ClampedArray(to.buffer), width: wide, height: high };
}

export async function qrCodesIn(pixels: Pixels, place?: string): Promise<Piece[]> {
  const image = Math.max(pixels.width, pixels.height) < SMALL_SIDE ? enlarged(pixels) : pixels;
  const codes = await readBarcodes(
    { ...image, colorSpace: 'srgb' },
    { formats: ['QRCode'], tryHarder: true, textMode: 'Plain' },
  );
  return codes.map(({ text }) => ({ kind: 'qr-code', text, place }));
}
