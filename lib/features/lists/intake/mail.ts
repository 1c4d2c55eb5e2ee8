// An e-mail's senders, links and attachments. Recipients and the receiving side's own names are not indicators.
import { sha256 } from 'hash-wasm';
import PostalMime, { addressParser, type Attachment, type Header } from 'postal-mime';
import { findIndicators, readIndicators, type Indicator } from '@/lib/finder';
import { isAddress } from '@/lib/intel/indicator';
import { readBody } from './mail-body';
import { record, type Tally } from './tally';

const HEAD = 64 * 1024;
const MOST_FORWARDS = 10;
const MAILBOX_LINE = /^From \S+ .{10,40}\d{4}.{0,10}\n/m;
const HEADER_LINE = /^(?:[\w.-]+:|[ \t])/;
const SET_BY_MAILERS = /^(?:received|return-path|mime-version|message-id|content-type):/im;

export function isMail(text: string, name: string): boolean {
  const [head = ''] = text.slice(0, HEAD).trimStart().replace(MAILBOX_LINE, '').split('\n\n', 1);
  if (/\.eml$/i.test(name)) return HEADER_LINE.test(head) && /^(?:from|to|subject|received|content-type):/im.test(head);
  const lines = head.split('\n').slice(0, -1);
  return lines.every((line) => HEADER_LINE.test(line)) && /^from:/im.test(head) && SET_BY_MAILERS.test(head);
}

const addressesIn = (text: string): Indicator[] =>
  findIndicators(text.replace(/IPv6:/gi, ' '))
    .filter(isAddress)
    .map(({ type, value }) => ({ type, value }));

function sendersIn({ key, value }: Header): Indicator[] {
  if (key === 'x-originating-ip') return addressesIn(value);
  if (key === 'received') return /^from\s/i.test(value) ? addressesIn(value.split(/\sby\s|;/i, 1)[0]!) : [];
  if (!['from', 'reply-to', 'return-path', 'sender'].includes(key)) return [];
  return addressParser(value, { flatten: true }).flatMap(({ address = '' }) =>
    address.includes('@') ? readIndicators(address.slice(address.lastIndexOf('@') + 1)) : [],
  );
}

const isMessage = ({ mimeType, filename }: Attachment) =>
  mimeType === 'message/rfc822' || /\.eml$/i.test(filename ?? '');

async function readMessage(tally: Tally, source: string, raw: Attachment['content'], depth: number): Promise<void> {
  // Left inline, a forwarded message would lose its Received headers and show its recipients as text.
  const mail = await PostalMime.parse(raw, { forceRfc822Attachments: true }).catch((cause: unknown) => {
    const message = `${source} has too many parts or headers to be read as an e-mail. Copy its text and paste it here.`;
    throw new Error(message, { cause });
  });
  for (const header of mail.headers) for (const sender of sendersIn(header)) record(tally, sender, `${source}: sender`);
  readBody(tally, source, mail.text, mail.html);
  for (const attachment of mail.attachments) {
    const { filename, mimeType, content } = attachment;
    const name = filename ?? `(${mimeType})`;
    if (filename || !isMessage(attachment)) {
      const value = await sha256(content instanceof ArrayBuffer ? new Uint8Array(content) : content);
      record(tally, { type: 'sha256', value }, `${source}: attachment ${name}`);
    }
    if (mimeType === 'text/calendar' || mimeType === 'application/ics') {
      tally.remarks.add(
        "A calendar attachment is hashed with plain line ends, so its hash may differ from the file's.",
      );
    }
    if (!isMessage(attachment)) continue;
    if (depth < MOST_FORWARDS) await readMessage(tally, source, content, depth + 1);
    else tally.remarks.add(`Messages forwarded more than ${MOST_FORWARDS} deep are not read.`);
  }
}

export async function readMail(tally: Tally, source: string, text: string, bytes?: Uint8Array): Promise<void> {
  if (text.startsWith('From ')) {
    for (const message of text.split(MAILBOX_LINE)) await readMessage(tally, source, message, 0);
    return;
  }
  // Parts have their own character sets and attachments their own line ends, so bytes are best unless an editor
  // has saved them again.
  const isAsSent = bytes?.includes(0x0a) && /^[\w-]{2}/.test(String.fromCharCode(...bytes.subarray(0, 2)));
  await readMessage(tally, source, bytes && isAsSent ? bytes : text.trimStart(), 0);
}
