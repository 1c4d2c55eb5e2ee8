// The files that the PDF library loads when a document needs them: character maps for Chinese, Japanese and Korean text,
// and the decoders for scanned images.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';

export const pdfAssets = (root: string) =>
  ['cmaps', 'wasm'].flatMap((name) => {
    const folder = join(root, 'node_modules/pdfjs-dist', name);
    return readdirSync(folder)
      .filter((file) => !/qcms|fallback/i.test(file))
      .map((file) => ({ absoluteSrc: join(folder, file), relativeDest: `pdf/${file}` }));
  });
