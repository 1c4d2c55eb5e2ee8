// The text, links, QR codes and attachments of a PDF.
import { getDocument, type PDFDocumentProxy, type PDFPageProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
// This is already a thread of its own, so the library's worker is loaded into it.
// oxlint-disable-next-line import/no-unassigned-import -- It registers itself.
import 'pdfjs-dist/legacy/build/pdf.worker.mjs';
import { searchableBytes } from '@/lib/platform/text';
import { megapixels, MOST_PAGES, MOST_PIXELS, MOST_PIXELS_IN_ALL, type Budget } from '../limits';
import { damaged, Unreadable, type Piece } from '../piece';
import { qrCodesOnPage } from './images';
import { segmentsOf, textOfPage } from './layout';
import { linesOf, linkPages, type Line } from './lines';
import { joinWrappedValues } from './wrapped-values';

const IMAGE_SIZE = /\/(?:Width|Height) (\d{3,6})[^]{0,200}?\/(?:Width|Height) (\d{3,6})/g;

type Page = { number: number; lines: Line[]; links: string[]; others: Piece[] };

/** The fields of an annotation that are used here. */
type Annotation = {
  url?: string;
  unsafeUrl?: string;
  contentsObj?: { str?: string };
  fieldValue?: unknown;
  actions?: Record<string, string[]>;
  file?: { filename: string; content?: Uint8Array };
};

async function open(bytes: Uint8Array): Promise<PDFDocumentProxy> {
  // The library gets character maps and image decoders from the extension's own package.
  const folder = new URL(/* @vite-ignore */ '/pdf/', import.meta.url).href;
  const task = getDocument({
    data: bytes.slice(),
    verbosity: 0,
    isEvalSupported: false,
    disableFontFace: true,
    useSystemFonts: false,
    isOffscreenCanvasSupported: false,
    isImageDecoderSupported: false,
    maxImageSize: MOST_PIXELS,
    useWorkerFetch: true,
    cMapUrl: folder,
    wasmUrl: folder,
  });
  return task.promise.catch((cause: unknown) => {
    void task.destroy();
    if (!(cause instanceof Error) || cause.name !== 'PasswordException') throw damaged('PDF', cause);
    throw new Unreadable('protected by a password. Open it, and print it to a new PDF.', { cause });
  });
}

const scriptsIn = (actions?: object | null): Piece[] =>
  Object.values(actions ?? {})
    .flat()
    .map((script) => ({ kind: 'code', text: String(script) }));

function* annotationPieces({
  url,
  unsafeUrl = url,
  contentsObj,
  fieldValue,
  actions,
  file,
}: Annotation): Generator<Piece> {
  if (unsafeUrl) yield { kind: 'link', url: url ?? unsafeUrl };
  else if (contentsObj?.str) yield { kind: 'text', text: contentsObj.str };
  if (typeof fieldValue === 'string') yield { kind: 'text', text: fieldValue };
  if (file?.content) yield { kind: 'file', name: file.filename, bytes: file.content };
  yield* scriptsIn(actions);
}

async function readPage(page: PDFPageProxy, budget: Budget): Promise<Page> {
  const annotations: Annotation[] = await page.getAnnotations({ intent: 'any' });
  const segments = segmentsOf((await page.getTextContent()).items.filter((item) => 'str' in item));
  const links = annotations.flatMap(({ url }) => url ?? []);
  const others = [
    ...annotations.flatMap((each) => [...annotationPieces(each)]),
    ...(await qrCodesOnPage(page, budget)),
  ];
  page.cleanup();
  return { number: page.pageNumber, lines: linesOf(segments, page.view[2]!), links, others };
}

function* piecesOfPage({ number, lines, links, others }: Page, pageCount: number): Generator<Piece> {
  const place = `page ${number}`;
  joinWrappedValues(lines, links);
  yield { kind: 'text', text: textOfPage(lines.map(({ segment }) => segment)), place };
  for (const piece of others)
    yield { ...piece, place: piece.kind === 'qr-code' && pageCount === 1 ? undefined : place };
}

/** `[1, 2, 3, 7]` gives "pages 1 to 3 and 7". */
function pageWords(numbers: number[]): string {
  const ranges: number[][] = [];
  for (const number of numbers) {
    if (ranges.at(-1)?.at(-1) === number - 1) ranges.at(-1)![1] = number;
    else ranges.push([number]);
  }
  const words = ranges.slice(0, 8).map((range) => range.join(' to '));
  return `${numbers.length > 1 ? 'pages' : 'page'} ${new Intl.ListFormat('en').format(ranges.length > 8 ? [...words, 'others'] : words)}`;
}

function remarksOn(raw: string, pageCount: number, blank: number[], broken: number[], budget: Budget): string[] {
  const where = blank.length === pageCount ? '' : ` on ${pageWords(blank)}`;
  const hasHugeImage = [...raw.matchAll(IMAGE_SIZE)].some(
    ([, width, height]) => Number(width) * Number(height) > MOST_PIXELS,
  );
  return [
    blank.length > 0 && `has no text${where}. It may be a scan, and text in pictures is not read.`,
    broken.length > 0 && `is damaged, and ${pageWords(broken)} could not be read.`,
    raw.lastIndexOf('%%EOF') < raw.lastIndexOf(' obj') &&
      'is cut short, so some of it may be missing. Save or download it again.',
    hasHugeImage && `has a picture over the limit of ${megapixels(MOST_PIXELS)}, which was not searched for QR codes.`,
    budget.pixels < 0 &&
      `has more than ${megapixels(MOST_PIXELS_IN_ALL)} of pictures. The later ones were not searched for QR codes.`,
  ].filter((text) => text !== false);
}

export async function* readPdf(bytes: Uint8Array, budget: Budget): AsyncGenerator<Piece> {
  const pdf = await open(bytes);
  try {
    const { numPages } = pdf;
    if (numPages > MOST_PAGES)
      throw new Unreadable(`over the limit of ${MOST_PAGES.toLocaleString('en')} pages. Split it.`);
    const [blank, broken]: [number[], number[]] = [[], []];
    // A page waits for the next one, where its last value may go on.
    let previous: Page | undefined;
    for (let number = 1; number <= numPages; number++) {
      const page = await pdf
        .getPage(number)
        .then((each) => readPage(each, budget))
        .catch(() => void broken.push(number));
      if (page && !page.lines.length) blank.push(number);
      if (previous && page) linkPages(previous.lines, page.lines);
      if (previous) yield* piecesOfPage(previous, numPages);
      previous = page;
    }
    if (broken.length === numPages) throw damaged('PDF');
    if (previous) yield* piecesOfPage(previous, numPages);

    yield* scriptsIn(await pdf.getJSActions().catch(() => null));
    const attachments: Record<string, Annotation['file']> | null = await pdf.getAttachments().catch(() => null);
    for (const file of Object.values(attachments ?? {})) yield* annotationPieces({ file });
    for (const text of remarksOn(searchableBytes(bytes), numPages, blank, broken, budget))
      yield { kind: 'remark', text };
  } finally {
    await pdf.destroy();
  }
}
