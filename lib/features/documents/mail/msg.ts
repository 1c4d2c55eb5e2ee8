// A message as Outlook saves it.
import { decompressRTF } from '@kenjiuno/decompressrtf';
import msgreader, { type FieldsData } from '@kenjiuno/msgreader';
import { searchableBytes, textOf } from '@/lib/platform/text';
import { damaged } from '../piece';
import { parseEml } from './eml';
import type { Mail, MailPart } from './mail';
import { readRtf } from './rtf';

// The package is CommonJS, so Node and the bundler disagree on what its default export is.
const MsgReader = 'default' in msgreader ? (msgreader.default as typeof msgreader) : msgreader;

const LARGEST_RTF_BYTES = 20 * 1024 * 1024;
const SINGLE_BYTE_STRING = 0x1e;
const TEXT_FIELDS = { 0x0037: 'subject', 0x0c1a: 'senderName', 0x1000: 'body', 0x3707: 'fileName' } as const;
const REPLY_NAMES = 0x0050;

function open(bytes: Uint8Array) {
  const reader = new MsgReader(bytes.slice().buffer);
  // The library reads the strings of an older message as Latin-1, and does not name the Reply-To field.
  const decoded: [FieldsData, Partial<FieldsData>][] = [];
  const replyTo = new Map<FieldsData, string>();
  reader.parserConfig = {
    propertyObserver(fields, tag, raw) {
      const name = TEXT_FIELDS[(tag >>> 16) as keyof typeof TEXT_FIELDS];
      if (raw && name && (tag & 0xffff) === SINGLE_BYTE_STRING) decoded.push([fields, { [name]: textOf(raw).trim() }]);
      if (raw && tag >>> 16 === REPLY_NAMES) replyTo.set(fields, textOf(raw).trim());
    },
  };
  try {
    const fields = reader.getFileData();
    if (fields.error || fields.dataType !== 'msg') throw new Error(fields.error);
    for (const [target, text] of decoded) Object.assign(target, text);
    return { reader, fields, replyTo: replyTo.get(fields) };
  } catch (cause) {
    throw damaged('Outlook message', cause);
  }
}

/** Outlook keeps an HTML body inside compressed RTF. */
function bodyOfRtf(compressed: Uint8Array): { html?: string; text?: string } {
  const header = new DataView(compressed.buffer, compressed.byteOffset, 8);
  if (header.getUint32(0, true) > compressed.length || header.getUint32(4, true) > LARGEST_RTF_BYTES)
    throw new RangeError('The sizes of the body are wrong.');
  return readRtf(searchableBytes(Uint8Array.from(decompressRTF([...compressed]))));
}

export async function parseMsg(bytes: Uint8Array): Promise<Mail> {
  const { reader, fields, replyTo } = open(bytes);
  const { subject = '', body = '', senderName = '', compressedRtf, attachments = [] } = fields;
  const { headers } = await parseEml(
    `${fields.headers?.replace(/^Microsoft Mail Internet Headers.*\s+/, '').trim() ?? ''}\n\n`,
  );
  // A message that never crossed the Internet has no headers.
  const address = [fields.senderSmtpAddress, fields.senderEmail].find((each) => each?.includes('@'));
  const add = (key: string, value?: string) =>
    value && !headers.some((header) => header.key === key) && headers.push({ key, value });
  add('from', (address || senderName) && `${JSON.stringify(senderName)} <${address ?? ''}>`);
  add('reply-to', replyTo?.includes('@') ? replyTo : undefined);

  const html = fields.bodyHtml ?? (fields.html ? textOf(fields.html) : '');
  const mail: Mail = { headers, subject, text: body, html, parts: [], remarks: [] };
  if (/^IPM\.Note\.(?:rpmsg|SMIME$)/i.test(fields.messageClass ?? ''))
    mail.remarks.push('is encrypted or sealed, so its body could not be read.');
  try {
    const rich = !html && compressedRtf ? bodyOfRtf(compressedRtf) : {};
    mail.html ||= rich.html ?? '';
    mail.text = rich.text ?? body;
  } catch {
    mail.remarks.push('has a formatted body that is damaged or too large, so links in it may be missing.');
  }
  for (const attachment of attachments) {
    const name = attachment.fileName ?? attachment.fileNameShort ?? attachment.name;
    try {
      const { content } = reader.getAttachment(attachment);
      // The library writes an embedded message anew, so its hash would be that of no real file.
      const part: MailPart = attachment.innerMsgContent
        ? { type: 'application/vnd.ms-outlook', bytes: content }
        : { name: name ?? '(no name)', type: attachment.attachMimeTag ?? '', bytes: content };
      mail.parts.push(part);
    } catch {
      mail.remarks.push(`has an attachment, ${name ?? 'with no name'}, that is damaged or only a link.`);
    }
  }
  return mail;
}
