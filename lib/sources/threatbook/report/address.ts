import type { Section } from '@/lib/intel/report';
import type { AddressReply } from '../replies/address';
import { judgmentLabels } from '../replies/host';
import {
  day,
  facts,
  labelBlock,
  paragraph,
  joinUnique,
  sections,
  table,
  verdictCell,
  yesNo,
} from '@/lib/sources/kit/blocks';
import { certificates, intelligence, placeOf, samples } from './host';

const WHOIS_PARTS = new Map([
  ['inetnum', 'Allocation'],
  ['inetnum2', 'Assignment'],
  ['irt', 'Incident response'],
  ['role', 'Contact'],
]);

const whoisFacts = (part: NonNullable<AddressReply['whois'][string]>) => ({
  Range: part.inetnum,
  Name: part.net_name ?? part.role ?? part.irt,
  Holder: joinUnique(', ', part.descr, part.descr2),
  Address: joinUnique(', ', part.address, part.address2, part.country),
  Abuse: part.abuse_mailbox,
  'E-mail': part.email !== part.abuse_mailbox && part.email,
  Phone: part.phone,
  Registry: joinUnique(' · ', part.source, part.status),
  Updated: day(part.update_date),
});

const openPorts = ({ ports }: AddressReply) =>
  table(ports, ({ port, module, product, version, detail }) => ({
    Port: port,
    Service: module,
    Product: joinUnique(' ', product, version),
    Detail: detail,
  }));

/** The open ports, which a v2 reply lacks. The user asked for them, so the section is shown even if there are none. */
export function portsReport(reply: AddressReply): Section[] {
  const labels = reply.summary ? judgmentLabels(reply.summary) : [];
  return sections({
    'Open ports': [
      openPorts(reply) ?? paragraph('The community report lists none.'),
      labelBlock(labels, 'Labels of the community report'),
    ],
  });
}

export function addressReport(reply: AddressReply): Section[] {
  const { asn, basic } = reply;
  return sections({
    Address: [
      facts({
        'Traffic from it': verdictCell(reply.inbound_verdict),
        'Traffic to it': verdictCell(reply.outbound_verdict),
        'Seen in a honeypot': yesNo(reply.seen_in_honeypot),
        'Highly active': yesNo(reply.is_highly_active),
        Carrier: basic?.carrier,
        ASN: joinUnique(' ', Boolean(asn?.number) && `AS${asn?.number}`, asn?.info),
        'Risk of the ASN':
          Boolean(asn?.number) && asn?.rank !== undefined && asn.rank >= 0 && `${asn.rank} on a scale of 0 to 4`,
        Place: placeOf(basic?.location),
        'Used as': reply.scene,
        'Domains that point to it': reply.pdns_count,
        Updated: day(reply.update_time),
      }),
    ],
    Intelligence: intelligence(reply),
    'Open ports': [openPorts(reply)],
    Samples: [samples(reply)],
    Certificates: [certificates(reply)],
    Whois: Object.entries(reply.whois).map(
      ([name, part]) => part && facts(whoisFacts(part), WHOIS_PARTS.get(name) ?? name),
    ),
  });
}
