// Files that hold no text to read, told by their content.
/* oxlint-disable no-control-regex -- signatures are made of control bytes */
const SAMPLE = 8192;
const ZIP_NAMES_BYTES = 65_536;

const COPY_TEXT = 'Copy its text and paste it here, or check the file itself under Files.';
const CHECK = 'To check the file itself, use Files.';
const UNPACK = 'Unpack it and choose the file inside, or check the archive itself under Files.';
const WORKBOOK = 'a workbook. Save the sheet as CSV, or copy its cells and paste them here.';
const WORD = `a Word or other text document. ${COPY_TEXT}`;
const SLIDES = `a presentation. ${COPY_TEXT}`;
const OTHER = `a binary file, not text. Export what it holds as text, CSV or JSON. ${CHECK}`;

type Kinds = [RegExp, string][];

const IN_ZIP: Kinds = [
  [/xl\/(?:workbook|worksheets)|opendocument\.spreadsheet/, WORKBOOK],
  [/word\/document|opendocument\.text/, WORD],
  [/ppt\/(?:presentation|slides)|opendocument\.presentation/, SLIDES],
];

// A message comes first, because it may hold any of the others.
const IN_COMPOUND_FILE: Kinds = [
  [/__substg1\.0_|__properties_version/, 'an Outlook message. Save it as .eml, or paste its source here.'],
  [/WordDocument/, WORD],
  [/PowerPoint Document/, SLIDES],
  [/Workbook|Book\0/, WORKBOOK],
  [/EncryptedPackage/, 'an encrypted Office file. Open it, and save it as CSV or copy its text.'],
];

const SIGNATURES: Kinds = [
  [/^\s*%PDF-/, `a PDF. ${COPY_TEXT}`],
  [/^\{\\rtf/, WORD],
  [/^\x1f\x8b/, `a gzip archive. ${UNPACK}`],
  [/^7z\xbc\xaf/, `a 7z archive. ${UNPACK}`],
  [/^Rar!\x1a/, `a RAR archive. ${UNPACK}`],
  [/^(?:BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|MSCF\0|.{257}ustar[\0 ])/s, `an archive. ${UNPACK}`],
  [
    /^(?:\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|II\*\0|MM\0\*|BM.{4}\0{4}|\0.{3}ftyp(?:hei|avif))/s,
    `an image, and text in images is not read. Paste the text instead. ${CHECK}`,
  ],
  [/^(?:MZ.{0,2}\0|\x7fELF|[\xce\xcf]\xfa\xed\xfe|\xca\xfe\xba\xbe)/s, `an executable. ${CHECK}`],
  [/^ElfFile\0/, 'a Windows event log. In Event Viewer, save the events as CSV or text.'],
  [
    /^(?:[\xd4\x4d][\xc3\x3c]\xb2\xa1|\xa1\xb2[\xc3\x3c][\xd4\x4d]|\n\r\r\n.{4}(?:M<\+\x1a|\x1a\+<M))/s,
    'a packet capture. In Wireshark, export the packet dissections as CSV or JSON.',
  ],
];

const kindIn = (kinds: Kinds, text: string) => kinds.find(([sign]) => sign.test(text))?.[1];
const asText = (encoding: string, bytes: Uint8Array) => new TextDecoder(encoding).decode(bytes);

/** Logs hold terminal colours and may end in padding, but few other control characters. */
function isBinary(text: string): boolean {
  const sample = text.slice(0, SAMPLE).replace(/(?<=\n)\0+$/, '');
  const controls = sample.match(/[\0-\x08\x0e-\x19\x1c-\x1f]/g)?.length ?? 0;
  return controls > 1 && controls > sample.length / 50;
}

/** Why a file cannot be read and what to do instead, as the rest of "Its name is …". */
export function refusalOf(bytes: Uint8Array, text: string): string | undefined {
  const head = String.fromCharCode(...bytes.subarray(0, 512));
  if (/^PK[\x03\x05\x07]/.test(head)) {
    const ends = [bytes.subarray(0, ZIP_NAMES_BYTES), bytes.subarray(-ZIP_NAMES_BYTES)];
    return kindIn(IN_ZIP, ends.map((end) => asText('utf-8', end)).join()) ?? `a ZIP archive. ${UNPACK}`;
  }
  if (head.startsWith('\xd0\xcf\x11\xe0')) {
    const unknown = `an Office file or installer. Save it as CSV or .eml, or copy its text. ${CHECK}`;
    return kindIn(IN_COMPOUND_FILE, asText('utf-16le', bytes)) ?? unknown;
  }
  if (!/\S/.test(text)) return 'empty. Check that the export finished, and choose it again.';
  return kindIn(SIGNATURES, head) ?? (isBinary(text) ? OTHER : undefined);
}
