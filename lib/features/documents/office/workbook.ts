// Every sheet of an xlsx workbook, hidden ones too.
import type { Budget } from '../limits';
import type { Piece } from '../piece';
import { embeddedFiles, externalPieces, openPackage, unlessDamaged, type OfficePackage } from './package';
import { readParagraphs } from './paragraphs';

const WORKBOOK = 'xl/workbook.xml';
/** A cell further right than this loses its column, so that a few far cells cannot fill the memory with empty ones. */
const MOST_ALIGNED_COLUMNS = 100;
// Where a dot groups thousands, Excel turns `192.168.100.200` into a number with such a format.
const GROUPED_FORMATS = new Set(['3', '37', '38']);
const OCTETS = /^(\d{1,3})(\d{3})(\d{3})(\d{3})$/;

/** Excel writes a control character as `_x000D_`. */
const unescaped = (text: string): string =>
  text.includes('_x') ? text.replace(/_x([\da-f]{4})_/gi, (_, code) => String.fromCharCode(parseInt(code, 16))) : text;

function columnOf(reference = ''): number {
  const [letters = ''] = /^[A-Z]*/.exec(reference)!;
  return [...letters].reduce((column, letter) => column * 26 + letter.charCodeAt(0) - 64, 0) - 1;
}

async function readStrings({ readXml }: OfficePackage, path?: string): Promise<string[]> {
  const strings: string[] = [];
  let [text, isText, isPronunciation] = ['', false, false];
  if (!path) return strings;
  await readXml(path, {
    open(tag) {
      isText = tag === 't' && !isPronunciation;
      isPronunciation ||= tag === 'rPh';
    },
    text: (written) => void (isText && (text += written)),
    close(tag) {
      isText = false;
      isPronunciation &&= tag !== 'rPh';
      if (tag !== 'si') return;
      strings.push(unescaped(text));
      text = '';
    },
  });
  return strings;
}

/** For each cell style, whether it shows a number in groups of three digits. */
async function readGroupedStyles({ readXml }: OfficePackage, path?: string): Promise<boolean[]> {
  const styles: boolean[] = [];
  let isCellStyle = false;
  if (!path) return styles;
  await readXml(path, {
    open(tag, { numFmtId = '' }) {
      isCellStyle ||= tag === 'cellXfs';
      if (isCellStyle && tag === 'xf') styles.push(GROUPED_FORMATS.has(numFmtId));
    },
    close: (tag) => void (isCellStyle &&= tag !== 'cellXfs'),
  });
  return styles;
}

const mayBeAddress = (digits: string): boolean =>
  OCTETS.exec(digits)
    ?.slice(1)
    .every((octet) => Number(octet) < 256) ?? false;

async function* readSheet(
  office: OfficePackage,
  path: string,
  strings: string[],
  grouped: boolean[],
): AsyncGenerator<Piece> {
  const rows: string[][] = [];
  let row: string[] = [];
  let [value, formulas, inside, type, column, isGrouped] = ['', '', '', '', -1, false];
  let [isPronunciation, hasLostAddress] = [false, false];
  await office.readXml(path, {
    open(tag, attributes) {
      inside = isPronunciation ? '' : tag;
      isPronunciation ||= tag === 'rPh';
      if (tag === 'c')
        [value, type, column, isGrouped] = [
          '',
          attributes.t ?? 'n',
          columnOf(attributes.r),
          grouped[Number(attributes.s)] ?? false,
        ];
    },
    text(written) {
      if (inside === 'v' || inside === 't') value += written;
      if (inside === 'f') formulas += written;
    },
    close(tag) {
      inside = '';
      isPronunciation &&= tag !== 'rPh';
      if (tag === 'f') formulas += '\n';
      if (tag === 'c' && value) {
        while (row.length < Math.min(column, MOST_ALIGNED_COLUMNS)) row.push('');
        row.push(type === 's' ? (strings[Number(value)] ?? '') : unescaped(value));
        hasLostAddress ||= type === 'n' && isGrouped && mayBeAddress(value);
      } else if (tag === 'c' && column < 0) row.push('');
      if (tag === 'row' && row.length) rows.push(row);
      if (tag === 'row') row = [];
    },
  });
  yield { kind: 'table', rows };
  // A link that a formula builds from parts is incomplete, so only a whole string counts.
  for (const [, url] of formulas.matchAll(/HYPERLINK\(\s*"([^"]+)"\s*[,;)]/gi)) yield { kind: 'link', url: url! };
  if (hasLostAddress)
    yield {
      kind: 'remark',
      text: 'has numbers that may be IP addresses without their dots. They are left out. Format the column as text, and enter them again.',
    };

  const relationships = await office.relationshipsOf(path);
  yield* externalPieces(relationships);
  for (const { type: kind, target, isExternal } of relationships) {
    if (isExternal || !/^(?:comments|threadedComment|drawing)$/.test(kind)) continue;
    yield* readParagraphs(office, target);
    yield* externalPieces(await office.relationshipsOf(target));
  }
}

export async function* readWorkbook(bytes: Uint8Array, budget: Budget): AsyncGenerator<Piece> {
  const office = await openPackage(bytes, 'workbook', budget);
  const parts = await office.relationshipsOf(WORKBOOK);
  const pathOf = (type: string) =>
    parts.find((part) => part.type === type)?.target ??
    office.paths.find((path) => path === `xl/${type.toLowerCase()}.xml`);
  const sheets: { name: string; path: string }[] = [];
  await office.readXml(WORKBOOK, {
    open(tag, { name = '', id }) {
      if (tag === 'sheet') sheets.push({ name, path: parts.find((part) => part.id === id)?.target ?? '' });
    },
  });
  const strings = await readStrings(office, pathOf('sharedStrings'));
  // Styles only add a remark, so the cells are read without them too.
  const grouped = await readGroupedStyles(office, pathOf('styles')).catch(() => []);
  for (const { name, path } of sheets)
    yield* unlessDamaged(`sheet ${name}`, budget, readSheet(office, path, strings, grouped));
  for (const { type, target } of parts)
    if (type === 'externalLink') yield* externalPieces(await office.relationshipsOf(target));
  yield* embeddedFiles(office, budget);
}
