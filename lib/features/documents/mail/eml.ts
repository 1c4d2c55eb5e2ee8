// Mail in the Internet's own format: one message, or a mailbox with many.
import PostalMime, { decodeWords } from 'postal-mime';
import { searchableBytes } from '@/lib/platform/text';
import { Unreadable } from '../piece';
import type { Mail } from './mail';

const HEAD = 64 * 1024;
const MAILBOX_LINE = /^From \S+ .{10,40}\d{4}.{0,10}\r?\n/gm;
const HEADER_LINE = /^(?:[\w.-]+:|[ \t])/;
const SET_BY_MAILERS = /^(?:received|return-path|mime-version|message-id|content-type):/im;

type HeaderValue = { parsed: { value: string; params: Record<string, string | undefined> } };

/** A part as the library holds it. */
type MimeNode = {
  childNodes: MimeNode[];
  content: ArrayBuffer | null;
  contentType: HeaderValue & { multipart: string | false };
  contentDisposition: HeaderValue;
  getTextContent: () => string;
};

/**
 * The library's own result merges a named inline part into the body, and changes the line ends of a calendar. Its tree
 * of parts has their exact bytes.
 */
class Parser extends PostalMime {
  declare root: MimeNode;
}

export function isMail(text: string, name: string): boolean {
  const [head = ''] = text.slice(0, HEAD).trimStart().replace(MAILBOX_LINE, '').split('\n\n', 1);
  if (/\.eml$/i.test(name)) return HEADER_LINE.test(head) && /^(?:from|to|subject|received|content-type):/im.test(head);
  const lines = head.split('\n').slice(0, -1);
  return lines.every((line) => HEADER_LINE.test(line)) && /^from:/im.test(head) && SET_BY_MAILERS.test(head);
}

export function messagesIn(bytes: Uint8Array): Uint8Array[] {
  if (searchableBytes(bytes.subarray(0, 5)) !== 'From ') return [bytes];
  const lines = [...searchableBytes(bytes).matchAll(MAILBOX_LINE)];
  return lines.length
    ? lines.map((line, at) => bytes.subarray(line.index + line[0].length, lines[at + 1]?.index))
    : [bytes];
}

function collect(node: MimeNode, mail: Mail): void {
  for (const child of node.childNodes) collect(child, mail);
  if (node.contentType.multipart) {
    if (!node.childNodes.length)
      mail.remarks.push('is damaged: its parts could not be told apart. Paste its text here instead.');
    return;
  }
  const [type, disposition] = [node.contentType.parsed, node.contentDisposition.parsed];
  const name = disposition.params.filename || type.params.name;
  const isBody = !name && disposition.value !== 'attachment';
  if (isBody && type.value === 'text/plain') mail.text += `${node.getTextContent()}\n`;
  else if (isBody && type.value === 'text/html') mail.html += `${node.getTextContent()}\n`;
  else {
    const isUnnamedFile = disposition.value === 'attachment' && type.value !== 'message/rfc822';
    const shownName = name ? decodeWords(name) : isUnnamedFile ? `(${type.value})` : undefined;
    mail.parts.push({ name: shownName, type: type.value, bytes: new Uint8Array(node.content ?? new ArrayBuffer(0)) });
  }
}

export async function parseEml(raw: Uint8Array | string): Promise<Mail> {
  const parser = new Parser({ forceRfc822Attachments: true });
  const { headers, subject = '' } = await parser.parse(raw).catch((cause: unknown) => {
    throw new Unreadable('an e-mail with too many parts or headers to be read. Copy its text and paste it here.', {
      cause,
    });
  });
  const mail: Mail = { headers, subject, text: '', html: '', parts: [], remarks: [] };
  collect(parser.root, mail);
  return mail;
}
