import { z } from 'zod';
import type { Section } from '@/lib/intel/report';
import { isThreat } from '@/lib/intel/verdict';
import { count, dictionary, flag, list, payload, record, scalar, scalars, time, verdict } from '../replies/fields';
import { readJudgments } from '../replies/shared';
import { bad, capital, day, facts, labelBlock, paragraph, parts, sections, table, yesNo } from './blocks';
import { certificates, hostFields, intelligence, location, placeOf, samples } from './host-parts';

const schema = z.object({
  ...hostFields,
  ...scalars('scene', 'pdns_count'),
  inbound_verdict: verdict,
  outbound_verdict: verdict,
  is_highly_active: flag,
  seen_in_honeypot: flag,
  update_time: time,
  basic: record({ ...scalars('carrier'), location }),
  asn: record({ ...scalars('info'), number: count, rank: count }),
  whois: dictionary(dictionary(scalar)),
  ports: list(record(scalars('port', 'module', 'product', 'version', 'detail'))),
});

const WHOIS_PARTS = new Map([
  ['inetnum', 'Allocation'],
  ['inetnum2', 'Assignment'],
  ['irt', 'Incident response'],
  ['role', 'Contact'],
]);

const whoisFacts = (part: Record<string, string | undefined>) => ({
  Range: part.inetnum,
  Name: part.net_name ?? part.role ?? part.irt,
  Holder: parts(', ', part.descr, part.descr2),
  Address: parts(', ', part.address, part.address2, part.country),
  Abuse: part.abuse_mailbox,
  'E-mail': part.email !== part.abuse_mailbox && part.email,
  Phone: part.phone,
  Registry: parts(' · ', part.source, part.status),
  Updated: day(time.parse(part.update_date)),
});

const direction = (word?: string) => (isThreat(word) ? bad(capital(word)) : capital(word));

const openPorts = ({ ports }: z.output<typeof schema>) =>
  table(ports, ({ port, module, product, version, detail }) => ({
    Port: port,
    Service: module,
    Product: parts(' ', product, version),
    Detail: detail,
  }));

/** What the community report adds to a v2 reply. It was asked for, so it says so even when it has nothing. */
export function portsReport(body: unknown): Section[] {
  const wire = schema.parse(payload(body));
  const labels = wire.summary ? readJudgments(wire.summary) : [];
  return sections({
    'Open ports': [
      openPorts(wire) ?? paragraph('The community report lists none.'),
      labelBlock(labels, 'Labels of the community report'),
    ],
  });
}

/** Reads a v2, a v1 or a community reply: they differ only in which parts they have. */
export function addressReport(body: unknown): Section[] {
  const wire = schema.parse(payload(body));
  const { asn, basic } = wire;
  return sections({
    Address: [
      facts({
        'Traffic from it': direction(wire.inbound_verdict),
        'Traffic to it': direction(wire.outbound_verdict),
        'Seen in a honeypot': yesNo(wire.seen_in_honeypot),
        'Highly active': yesNo(wire.is_highly_active),
        Carrier: basic?.carrier,
        ASN: parts(' ', Boolean(asn?.number) && `AS${asn?.number}`, asn?.info),
        'Risk of the ASN':
          Boolean(asn?.number) && asn?.rank !== undefined && asn.rank >= 0 && `${asn.rank} on a scale of 0 to 4`,
        Place: placeOf(basic?.location),
        'Used as': wire.scene,
        'Domains that point to it': wire.pdns_count,
        Updated: day(wire.update_time),
      }),
    ],
    Intelligence: intelligence(wire),
    'Open ports': [openPorts(wire)],
    Samples: [samples(wire)],
    Certificates: [certificates(wire)],
    Whois: Object.entries(wire.whois).map(([name, part]) => facts(whoisFacts(part), WHOIS_PARTS.get(name) ?? name)),
  });
}
