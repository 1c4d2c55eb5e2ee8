// Judges the summary of a mail against the user's own domains and networks.
import { getDomain } from 'tldts';
import { findIndicators, readValue } from '@/lib/finder';
import type { Own } from '@/lib/intel/addresses';
import { guard } from '@/lib/intel/guard';
import { isUnder } from '@/lib/intel/indicator';
import { imitatedDomain } from '@/lib/intel/look-alike';
import type { Hop, MailSummary } from './summary';

export type WarningSign =
  | { kind: 'look-alike'; where: 'from' | 'reply-to' | 'link'; host: string; own: string }
  | { kind: 'display-name'; shown: string }
  | { kind: 'reply-to'; isOtherDomain: boolean }
  | { kind: 'link-text'; shown: string; target: string }
  | { kind: 'qr-code'; attachment: string };

/** Microsoft 365 passes mail between its own servers over these public addresses. */
const MICROSOFT_365 = { network: /^2603:10[\da-f]{2}:/, server: /\.(?:outlook|office365)\.com$/ };

export const organisationOf = (host: string): string => getDomain(host, { allowPrivateDomains: true }) ?? host;

const domainOfAddress = (address: string): string | undefined =>
  address.includes('@') ? readValue(address.slice(address.lastIndexOf('@') + 1))?.value : undefined;

function isInside({ address, name, by = '' }: Hop, own: Own): boolean {
  if (!address || guard(address, own)) return true;
  if (MICROSOFT_365.network.test(address.value) && MICROSOFT_365.server.test(by)) return true;
  return name !== undefined && own.ownDomains.some((domain) => isUnder(name, domain));
}

/** The place among the hops of the first relay that is not the receiver's own, or -1. All below it can be forged. */
export const firstOutsideHop = ({ hops }: MailSummary, own: Own): number =>
  hops.findIndex((hop) => !isInside(hop, own));

function lookAlikes({ from, replyTo, linkHosts }: MailSummary, { ownDomains }: Own): WarningSign[] {
  const hosts = [
    ...from.map(({ address }) => ['from', domainOfAddress(address)] as const),
    ...replyTo.map(({ address }) => ['reply-to', domainOfAddress(address)] as const),
    ...linkHosts.map((host) => ['link', host] as const),
  ];
  return hosts.flatMap(([where, host], at) => {
    const own = host && hosts.findIndex(([, each]) => each === host) === at && imitatedDomain(host, ownDomains);
    return own ? [{ kind: 'look-alike', where, host, own } as const] : [];
  });
}

function displayNames({ from }: MailSummary): WarningSign[] {
  return from.flatMap(({ name, address }) => {
    const domain = domainOfAddress(address);
    const shown =
      name
        .match(/[^\s<>"'(),;:]+@[^\s<>"'(),;:]+\.\p{L}+/gu)
        ?.find((each) => each.toLowerCase() !== address.toLowerCase()) ??
      findIndicators(name).find(
        ({ type, value }) =>
          type === 'domain' &&
          /\.(?:com|net|org|gov)$/.test(value) &&
          organisationOf(value) !== organisationOf(domain ?? ''),
      )?.value;
    return shown && domain ? [{ kind: 'display-name', shown } as const] : [];
  });
}

function replies({ from, replyTo }: MailSummary): WarningSign[] {
  const senders = from.map(({ address }) => address.toLowerCase());
  const others = replyTo
    .map(({ address }) => address.toLowerCase())
    .filter((address) => address && !senders.includes(address));
  const organisation = (address: string) => organisationOf(domainOfAddress(address) ?? '');
  const isOtherDomain = others.some((other) => senders.every((sender) => organisation(sender) !== organisation(other)));
  return others.length ? [{ kind: 'reply-to', isOtherDomain }] : [];
}

export const warningSigns = (mail: MailSummary, own: Own): WarningSign[] => [
  ...lookAlikes(mail, own),
  ...displayNames(mail),
  ...replies(mail),
  ...mail.misleadingLinks.map((link) => ({ kind: 'link-text', ...link }) as const),
  ...mail.qrCodesIn.map((attachment) => ({ kind: 'qr-code', attachment }) as const),
];
