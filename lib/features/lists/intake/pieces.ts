// Takes the indicators from what a document's reader found.
import Papa from 'papaparse';
import type { Piece, Pieces } from '@/lib/features/documents/piece';
import { findIndicators, readIndicators, type Indicator } from '@/lib/finder';
import { findEncoded } from '@/lib/intel/encoded';
import { isAddress } from '@/lib/intel/indicator';
import { addLine, flush, newBatch } from './batch';
import { readAttachment, within, type Context } from './context';
import { readSheet } from './document';
import { noteLink, noteReferences } from './references';
import { record, recordDecoded, type Tally } from './tally';
import { joinWrappedHashes } from './wrapped-hashes';

const PROTOCOL_RELATIVE = /(?<=["'(=])\/\/(?=[\w-]+\.\w)/g;
/** Scripts name these as namespaces. Nothing is loaded from them. */
const SCHEMA =
  /^https?:\/\/(?:www\.w3\.org|schemas\.(?:microsoft\.com|openxmlformats\.org)|schema\.org|ns\.adobe\.com|purl\.org)\//;

/** Where a browser would go. A target is never shortened for show, so an ellipsis in it is its own. */
export function destinationsOf(target: string): Indicator[] {
  const url = target.trim().replace(/^\/\//, 'https://');
  // A file share, such as `\\host\share`.
  if (!URL.canParse(url)) return url.startsWith('\\\\') ? findIndicators(url).filter(({ start }) => start === 2) : [];
  const { protocol, href, pathname } = new URL(url);
  if (/^(?:https?|ftp):$/.test(protocol)) return SCHEMA.test(href) ? [] : readIndicators(href);
  if (protocol === 'cid:' || protocol === 'data:') return [];
  if (protocol === 'file:')
    return destinationsOf(
      url
        .replace(/^file:[/\\]{2,}(?![/\\]|[a-z]:)/i, '//')
        .replace(/^file:.*/i, '')
        .replaceAll('/', '\\'),
    );
  return findIndicators(protocol === 'mailto:' ? pathname : url.replace('!x-usc:', ' '));
}

/** In code, only what has a scheme or is an address counts. `window.top` and `a.b.cc` are everywhere in it. */
function readCode(tally: Tally, source: string, written: string): void {
  const code = written.replace(PROTOCOL_RELATIVE, 'https://');
  const finds = findIndicators(code);
  for (const found of finds) {
    const hasScheme = found.type === 'url' && /^\w+\W{0,2}:/.test(code.slice(found.start, found.start + 8));
    const isQuoted =
      /["'`]/.test(code.charAt(found.start - 1)) && (isAddress(found) || /\.(?:com|net|org)(?:\/|$)/.test(found.value));
    if ((hasScheme || isQuoted) && !SCHEMA.test(found.value)) record(tally, found, source);
  }
  for (const decoded of findEncoded(code, finds)) {
    const indicators = decoded.indicators.filter(({ value }) => !SCHEMA.test(value));
    if (indicators.length) recordDecoded(tally, source, { ...decoded, indicators });
  }
}

function readLines(tally: Tally, source: string, text: string): void {
  const batch = newBatch(tally, source);
  addLine(batch, text);
  flush(batch);
}

async function readPiece(context: Context, piece: Piece): Promise<void> {
  const { tally, references } = context;
  const source = within(context.source, piece.place);
  switch (piece.kind) {
    case 'text':
      if (references) noteReferences(references, piece.text);
      return readLines(tally, source, joinWrappedHashes(piece.text));
    case 'code':
      return readCode(tally, source, piece.text);
    case 'table': {
      const text = Papa.unparse(piece.rows, { delimiter: '\t', newline: '\n' });
      if (references) noteReferences(references, text);
      return readSheet(tally, source, text);
    }
    case 'link':
    case 'target':
      if (piece.kind === 'link') context.onLink?.(piece.url, piece.text);
      if (/^\s*javascript:/i.test(piece.url)) return readCode(tally, source, piece.url);
      for (const destination of destinationsOf(piece.url)) {
        if (references && piece.kind === 'link') noteLink(references, destination);
        record(tally, destination, source);
      }
      return;
    case 'qr-code': {
      const place = within(context.source, piece.place ? `QR code on ${piece.place}` : 'QR code');
      context.onQrCode?.();
      context.onLink?.(piece.text);
      const destinations = /^\S+$/.test(piece.text.trim()) ? destinationsOf(piece.text) : [];
      for (const destination of destinations) record(tally, destination, place);
      if (destinations.length) return;
      if (!findIndicators(piece.text).length) tally.remarks.add(`${place} holds no link.`);
      return readLines(tally, place, piece.text);
    }
    case 'file':
      return readAttachment({ ...context, source }, piece.name, piece.bytes);
    case 'remark':
      return void tally.remarks.add(`${source} ${piece.text}`);
  }
}

export async function readPieces(context: Context, pieces: Pieces): Promise<void> {
  for await (const piece of pieces) await readPiece(context, piece);
}
