import { toUnicode } from 'punycode/';
import { z } from 'zod';
import type { Indicator } from '@/lib/finder';
import type { Section } from '@/lib/intel/report';
import { isNewDomain } from '@/lib/intel/findings';
import { count, list, payload, record, scalars, texts, time } from '../replies/fields';
import { bad, day, facts, parts, sections, table, value } from './blocks';
import { certificates, hostFields, intelligence, location, placeOf, samples } from './host-parts';

const whois = record({
  ...scalars(
    'registrar_name',
    'name_server',
    'registrant_name',
    'registrant_email',
    'registrant_company',
    'registrant_address',
    'registrant_phone',
  ),
  cdate: time,
  udate: time,
  edate: time,
});
const addresses = list(record({ ...scalars('ip', 'carrier'), resolve_time: time, location }));
const rank = record({ global_rank: count });

const schema = z.object({
  ...hostFields,
  ...scalars('sub_domains_count', 'pdns_count'),
  whois,
  cur_whois: whois,
  pdns: addresses,
  cur_ips: addresses,
  umbrella_rank: rank,
  toplist_rank: rank,
  categories: record({
    first_level: texts,
    second_level: texts,
    first_cats: texts,
    second_cats: texts,
    Second_cats: texts,
  }),
  update_time: time,
});

function ageOf(createdAt: number): string {
  const days = Math.max(0, Math.floor((Date.now() - createdAt) / 86_400_000));
  return days < 730 ? `${days} ${days === 1 ? 'day' : 'days'}` : `${Math.floor(days / 365.25)} years`;
}

function unicodeOf(name: string): string {
  try {
    return toUnicode(name);
  } catch {
    return name;
  }
}

export function domainReport(body: unknown, { value: name }: Indicator): Section[] {
  const wire = schema.parse(payload(body));
  const owner = wire.whois ?? wire.cur_whois;
  const place = (wire.umbrella_rank ?? wire.toplist_rank)?.global_rank ?? -1;
  const unicode = unicodeOf(name);
  const age = owner?.cdate && `${ageOf(owner.cdate)}, since ${day(owner.cdate)}`;
  return sections({
    Domain: [
      table(unicode === name ? [] : [name], () => ({ 'Reads as': value(unicode), Punycode: value(name) })),
      facts({
        Age: age && isNewDomain(owner?.cdate) ? bad(`Newly registered: ${age}`) : age || undefined,
        'Popularity rank': place > 0 && place,
        Categories: parts(', ', ...Object.values(wire.categories ?? {}).flat()),
        Subdomains: wire.sub_domains_count,
        'Addresses seen': wire.pdns_count,
        Updated: day(wire.update_time),
      }),
    ],
    Intelligence: intelligence(wire),
    'Passive DNS': [
      table([...wire.pdns, ...wire.cur_ips], (entry) => ({
        Address: value(entry.ip),
        Carrier: entry.carrier,
        Place: placeOf(entry.location),
        Resolved: day(entry.resolve_time),
      })),
    ],
    Whois: [
      facts({
        Registrar: owner?.registrar_name,
        Registrant: parts(', ', owner?.registrant_name, owner?.registrant_company),
        'E-mail': owner?.registrant_email,
        Address: parts(', ', ...(owner?.registrant_address?.split(/\s*,\s*/) ?? [])),
        Phone: owner?.registrant_phone,
        'Name servers': value(owner?.name_server?.toLowerCase().replaceAll('|', ', ')),
        Changed: day(owner?.udate),
        Expires: day(owner?.edate),
      }),
    ],
    Samples: [samples(wire)],
    Certificates: [certificates(wire)],
  });
}
