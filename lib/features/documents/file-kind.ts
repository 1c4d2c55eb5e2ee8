// Tells the kind of a binary file by its content, and refuses the kinds that cannot be read.
/* oxlint-disable no-control-regex -- signatures are made of control bytes */
import { findIndicators } from '@/lib/finder';
import { searchableBytes } from '@/lib/platform/text';
import { damaged, Unreadable } from './piece';

const SAMPLE = 8192;
const ZIP_NAMES_BYTES = 65_536;

const CHECK = 'To check the file itself, use Files.';
const UNPACK = 'Unpack it and choose the file inside, or check the archive itself under Files.';
const WORKBOOK = 'a workbook in a format that is not read. Save it as xlsx or CSV.';
const WORD = 'a text document in a format that is not read. Save it as docx or PDF.';
const SLIDES = 'a presentation. Save it as PDF.';
const OTHER = `a binary file, not text. Export what it holds as text, CSV or JSON. ${CHECK}`;

type Kinds = [RegExp, string][];

const IN_ZIP: Kinds = [
  [/xl\/workbook\.bin|opendocument\.spreadsheet/, WORKBOOK],
  [/opendocument\.text/, WORD],
  [/ppt\/(?:presentation|slides)|opendocument\.presentation/, SLIDES],
];

const IN_COMPOUND_FILE: Kinds = [
  [
    /EncryptedPackage/,
    'protected by a password or a sensitivity label. Open it, and save a copy without the protection.',
  ],
  [/WordDocument/, WORD],
  [/PowerPoint Document/, SLIDES],
  [/Workbook|Book\0\0/, WORKBOOK],
];

const SIGNATURES: Kinds = [
  [/^\{\\rtf/, WORD],
  [/^\x1f\x8b/, `a gzip archive. ${UNPACK}`],
  [/^7z\xbc\xaf/, `a 7z archive. ${UNPACK}`],
  [/^Rar!\x1a/, `a RAR archive. ${UNPACK}`],
  [/^(?:BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|MSCF\0|.{257}ustar[\0 ])/s, `an archive. ${UNPACK}`],
  [/^(?:II\*\0|MM\0\*|\0.{3}ftyphei)/s, 'a picture in a format that is not read. Save it as PNG or JPEG.'],
  [/^(?:MZ.{0,2}\0|\x7fELF|[\xce\xcf]\xfa\xed\xfe|\xca\xfe\xba\xbe)/s, `an executable. ${CHECK}`],
  [/^ElfFile\0/, 'a Windows event log. In Event Viewer, save the events as CSV or text.'],
  [
    /^(?:[\xd4\x4d][\xc3\x3c]\xb2\xa1|\xa1\xb2[\xc3\x3c][\xd4\x4d]|\n\r\r\n.{4}(?:M<\+\x1a|\x1a\+<M))/s,
    'a packet capture. In Wireshark, export the packet dissections as CSV or JSON.',
  ],
];

const PICTURE = /^(?:\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|BM.{4}\0{4}|\0.{3}ftypavif)/s;
// A PDF may have other bytes before its header. A mail or a note that quotes a header has a blank line or words first.
const PDF = /^(?:\s*|(?![^]*\n\r?\n)[^]{1,1000}(?=%PDF-\d\.\d\s+(?:%[\x80-\xff]|\d+ 0 obj)))%PDF-/;
const SINGLE_BYTE_LINE = /[ -~]{4,200}(?=\r?\n|$)/g;

const kindIn = (kinds: Kinds, text: string) => kinds.find(([sign]) => sign.test(text))?.[1];

export type FileKind = 'pdf' | 'workbook' | 'word' | 'outlook' | 'picture' | 'text';

function kindOfZip(bytes: Uint8Array): FileKind {
  const names = [bytes.subarray(0, ZIP_NAMES_BYTES), bytes.subarray(-ZIP_NAMES_BYTES)].map(searchableBytes).join();
  const refusal = kindIn(IN_ZIP, names);
  if (/word\/(?:_rels\/)?document\d?\.xml/.test(names)) return 'word';
  if (!refusal && /xl\/(?:workbook|worksheets|_rels)/i.test(names)) return 'workbook';
  if (!refusal && /\[Content_Types\]\.xml|_rels\/\.rels/.test(names) && !names.includes('PK\x05\x06'))
    throw damaged('Office file');
  throw new Unreadable(refusal ?? `a ZIP archive. ${UNPACK}`);
}

function kindOfCompoundFile(bytes: Uint8Array): FileKind {
  // The names of its streams are in UTF-16.
  const names = searchableBytes(bytes).replace(/(?<=\w| |\.)\0(?!\0)/g, '');
  // A message comes first, because it may hold any of the others.
  if (/__substg1\.0_|__properties_version/.test(names)) return 'outlook';
  throw new Unreadable(
    kindIn(IN_COMPOUND_FILE, names) ?? `an installer, or an Office file that is damaged or old. ${CHECK}`,
  );
}

/** Throws for a kind that cannot be read. Any file that is of no known kind is taken for text. */
export function kindOfFile(bytes: Uint8Array): FileKind {
  const head = String.fromCharCode(...bytes.subarray(0, 1024));
  if (/^PK[\x03\x05\x07]/.test(head)) return kindOfZip(bytes);
  if (head.startsWith('\xd0\xcf\x11\xe0')) return kindOfCompoundFile(bytes);
  if (PICTURE.test(head)) return 'picture';
  const refusal = kindIn(SIGNATURES, head);
  if (refusal) throw new Unreadable(refusal);
  return PDF.test(head) ? 'pdf' : 'text';
}

/** Logs hold terminal colours, but few other control characters. */
function isBinary(text: string): boolean {
  const sample = text.slice(0, SAMPLE);
  const controls = sample.match(/[\x01-\x08\x0e-\x19\x1c-\x1f]/g)?.length ?? 0;
  return controls > 1 && controls > sample.length / 50;
}

/** Read as UTF-16, lines that another program added to such a file turn into Chinese letters. */
function hasLostLines(bytes: Uint8Array): boolean {
  if (bytes[0]! + bytes[1]! !== 0xff + 0xfe) return false;
  for (const [line] of searchableBytes(bytes).matchAll(SINGLE_BYTE_LINE)) if (findIndicators(line).length) return true;
  return false;
}

/** Throws if `text` is not a true reading of the file's bytes. */
export function checkText(bytes: Uint8Array, text: string): void {
  if (!/\S/.test(text)) throw new Unreadable('empty. Check that the export finished, and choose it again.');
  if (hasLostLines(bytes))
    throw new Unreadable(
      'in two encodings: it starts as UTF-16, and other text was added to it. Export it again in one encoding.',
    );
  if (isBinary(text)) throw new Unreadable(OTHER);
}
