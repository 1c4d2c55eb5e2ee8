// An e-mail's senders, links and attachments, and the summary that is shown above its rows.
import { sha256 } from 'hash-wasm';
import { readHtml } from '@/lib/features/documents/html';
import { sendersIn, summaryOfHeaders } from '@/lib/features/documents/mail/headers';
import type { Mail, MailPart } from '@/lib/features/documents/mail/mail';
import type { MailSummary } from '@/lib/features/documents/mail/summary';
import { organisationOf } from '@/lib/features/documents/mail/warning-signs';
import { findIndicators } from '@/lib/finder';
import { hiddenBy, hostOf } from '@/lib/intel/indicator';
import { MOST_MAILS } from '../entry';
import { readAttachment, within, type Context } from './context';
import { destinationsOf, readPieces } from './pieces';
import { newTally, record } from './tally';

const MOST_LINK_HOSTS = 50;
const MOST_SIGNS = 3;
const MOST_ATTACHMENTS = 50;
const LONGEST_NAME = 120;

function addOnce<Item>(list: Item[], item: Item, most: number): void {
  if (list.length < most && !list.some((each) => JSON.stringify(each) === JSON.stringify(item))) list.push(item);
}

function noteLink(summary: MailSummary, url: string, text = ''): void {
  const destination = destinationsOf(url).find(({ type }) => type === 'url');
  const target = destination && !hiddenBy(destination) && hostOf(destination)?.value;
  if (!target) return;
  addOnce(summary.linkHosts, target, MOST_LINK_HOSTS);
  const hosts = findIndicators(text.slice(0, 2000)).flatMap((found) => hostOf(found)?.value ?? []);
  if (hosts[0] && hosts.every((host) => organisationOf(host) !== organisationOf(target)))
    addOnce(summary.misleadingLinks, { shown: hosts[0], target }, MOST_SIGNS);
}

/** The plain and the HTML body say the same thing twice, so their counts are not added. */
async function readBody(context: Context, { text, html }: Mail): Promise<void> {
  const { tally, source } = context;
  const [plain, rich] = [text, html].map(() => ({ ...tally, entries: newTally().entries, cutShort: 0, ranges: 0 }));
  await readPieces({ ...context, tally: plain! }, [{ kind: 'text', text }]);
  await readPieces({ ...context, tally: rich! }, readHtml(html));
  for (const [key, { indicator, sources }] of new Map([...plain!.entries, ...rich!.entries])) {
    const count = Math.max(plain!.entries.get(key)?.count ?? 0, rich!.entries.get(key)?.count ?? 0);
    const inBody = within(source, indicator.type === 'url' ? 'link in the body' : 'body');
    sources.forEach((each, at) => record(tally, indicator, each === source ? inBody : each, at ? 0 : count));
    if (indicator.type === 'url') context.onLink?.(indicator.value);
  }
  tally.cutShort += Math.max(plain!.cutShort, rich!.cutShort);
  tally.ranges += Math.max(plain!.ranges, rich!.ranges);
}

async function readMailPart(
  context: Context,
  summary: MailSummary,
  { name: written, type, bytes }: MailPart,
): Promise<void> {
  const { tally, source } = context;
  // The end of a name is kept, because its extension says the most.
  const name = written && written.length > LONGEST_NAME ? `…${written.slice(-LONGEST_NAME)}` : written;
  if (name) {
    const value = await sha256(bytes);
    record(tally, { type: 'sha256', value }, within(source, name));
    if (tally.mails.includes(summary) && summary.attachments.length < MOST_ATTACHMENTS) {
      summary.attachments.push({ name, size: bytes.length, sha256: value });
      tally.attachments.set(value, new Blob([bytes.slice()]));
    }
  }
  const isMessage = /^message\/(?:rfc822|global)$|^text\/rfc822-headers$/.test(type);
  const kind =
    isMessage || type.endsWith('ms-outlook') ? 'attached message' : type.startsWith('image/') ? 'picture' : type;
  const onQrCode = () => addOnce(summary.qrCodesIn, name ?? '', MOST_SIGNS);
  if (bytes.length) await readAttachment({ ...context, onQrCode }, name ?? kind, bytes, isMessage);
}

export async function readMail(outer: Context, mail: Mail): Promise<void> {
  const { tally, source, depth } = outer;
  const summary: MailSummary = {
    source,
    depth,
    ...summaryOfHeaders(mail),
    linkHosts: [],
    misleadingLinks: [],
    qrCodesIn: [],
    attachments: [],
  };
  if (tally.mails.length < MOST_MAILS) tally.mails.push(summary);
  else tally.remarks.add(`Only the first ${MOST_MAILS} e-mails have a summary. All of them were read.`);
  const context: Context = {
    ...outer,
    references: undefined,
    onLink: (url, text) => noteLink(summary, url, text),
    onQrCode: () => addOnce(summary.qrCodesIn, '', MOST_SIGNS),
  };
  for (const remark of mail.remarks) tally.remarks.add(`${source} ${remark}`);
  for (const [sender, header] of mail.headers.flatMap(sendersIn)) record(tally, sender, within(source, header));
  await readBody(context, mail);
  for (const part of mail.parts) await readMailPart(context, summary, part);
}
