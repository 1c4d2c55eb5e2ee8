// A reported e-mail in words, for the screen, a ticket and an export.
import type { Checks, MailSummary } from '@/lib/features/documents/mail/summary';
import { firstOutsideHop, warningSigns, type WarningSign } from '@/lib/features/documents/mail/warning-signs';
import type { Own } from '@/lib/intel/addresses';
import { unicodeName } from '@/lib/intel/look-alike';
import { joined } from '@/components/ui/words';

const LOOK_ALIKES = { from: 'The sender', 'reply-to': 'The Reply-To address', link: 'A link' };
export const METHODS = ['spf', 'dkim', 'dmarc'] as const;

export function signWords(sign: WarningSign): string {
  switch (sign.kind) {
    case 'look-alike': {
      const unicode = unicodeName(sign.host);
      const host = sign.where === 'link' ? ` to ${sign.host}` : '';
      return `${LOOK_ALIKES[sign.where]}${host}${unicode ? ` (${unicode})` : ''} looks like your domain ${sign.own}`;
    }
    case 'display-name':
      return `The display name shows another address, ${sign.shown}`;
    case 'reply-to':
      return `Replies go to a different ${sign.isOtherDomain ? 'domain' : 'address'}`;
    case 'link-text':
      return `A link shows ${sign.shown} but goes to ${sign.target}`;
    case 'qr-code':
      return `${sign.attachment ? `The attachment ${sign.attachment}` : 'The body'} contains a QR code`;
  }
}

/** The mail that a user forwarded as an attachment is the one that was reported, so it comes first. */
export const reportedFirst = (mails: readonly MailSummary[]): MailSummary[] =>
  mails.toSorted((a, b) => b.depth - a.depth);

/** Results that were written before the mail reached the user's own servers may be the sender's invention. */
export function checksMayBeForged(mail: MailSummary, own: Own): boolean {
  const hopAt = firstOutsideHop(mail, own);
  return hopAt >= 0 && (mail.checks?.hopsAbove ?? 0) > hopAt + 1;
}

const mailboxWords = (all: MailSummary['from']) =>
  all.map(({ name, address }) => joined([address, name && `“${name}”`], ' ')).join(', ');

export const checkWords = (checks: Checks, method: (typeof METHODS)[number]): string =>
  `${method.toUpperCase()} ${checks[method] ?? 'not reported'}`;

export function summaryLinesOf(mail: MailSummary, own: Own): string[] {
  const { subject, from, replyTo, hops, checks, attachments } = mail;
  const results = checks && METHODS.map((method) => checkWords(checks, method));
  const facts = {
    Subject: subject || 'No subject',
    From: mailboxWords(from),
    'Reply-To': mailboxWords(replyTo),
    'Sent by': hops[firstOutsideHop(mail, own)]?.address?.value,
    Checks: results && joined([...results, checksMayBeForged(mail, own) && 'possibly written by the sender'], ', '),
    Attached: attachments.map(({ name }) => name).join(', '),
  };
  return [
    ...Object.entries(facts).flatMap(([name, value]) => (value ? `${name}: ${value}` : [])),
    ...warningSigns(mail, own).map((sign) => `Warning sign: ${signWords(sign)}`),
  ];
}
