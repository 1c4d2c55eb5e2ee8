import { toUnicode } from 'punycode/';
import type { Indicator } from '@/lib/finder';
import { isNewDomain } from '@/lib/intel/findings';
import type { Section } from '@/lib/intel/report';
import { counted } from '@/lib/intel/counted';
import { DAY_MS } from '@/lib/intel/durations';
import type { DomainReply } from '../replies/domain';
import { bad, day, facts, joinUnique, sections, table, value } from '@/lib/sources/kit/blocks';
import { certificates, intelligence, placeOf, samples } from './host';

function ageOf(createdAt: number): string {
  const days = Math.max(0, Math.floor((Date.now() - createdAt) / DAY_MS));
  return days < 730 ? counted(days, 'day') : `${Math.floor(days / 365.25)} years`;
}

function unicodeOf(name: string): string {
  try {
    return toUnicode(name);
  } catch {
    return name;
  }
}

export function domainReport(reply: DomainReply, { value: name }: Indicator): Section[] {
  const whois = reply.whois ?? reply.cur_whois;
  const rank = (reply.umbrella_rank ?? reply.toplist_rank)?.global_rank ?? -1;
  const unicode = unicodeOf(name);
  const age = whois?.cdate && `${ageOf(whois.cdate)}, since ${day(whois.cdate)}`;
  return sections({
    Domain: [
      table(unicode === name ? [] : [name], () => ({ 'Reads as': value(unicode), Punycode: value(name) })),
      facts({
        Age: age && isNewDomain(whois?.cdate) ? bad(`Newly registered: ${age}`) : age || undefined,
        'Popularity rank': rank > 0 && rank,
        Categories: joinUnique(', ', ...Object.values(reply.categories ?? {}).flat()),
        Subdomains: reply.sub_domains_count,
        'Addresses seen': reply.pdns_count,
        Updated: day(reply.update_time),
      }),
    ],
    Intelligence: intelligence(reply),
    'Passive DNS': [
      table([...reply.pdns, ...reply.cur_ips], (entry) => ({
        Address: value(entry.ip),
        Carrier: entry.carrier,
        Place: placeOf(entry.location),
        Resolved: day(entry.resolve_time),
      })),
    ],
    Whois: [
      facts({
        Registrar: whois?.registrar_name,
        Registrant: joinUnique(', ', whois?.registrant_name, whois?.registrant_company),
        'E-mail': whois?.registrant_email,
        Address: joinUnique(', ', ...(whois?.registrant_address?.split(/\s*,\s*/) ?? [])),
        Phone: whois?.registrant_phone,
        'Name servers': value(whois?.name_server?.toLowerCase().replaceAll('|', ', ')),
        Changed: day(whois?.udate),
        Expires: day(whois?.edate),
      }),
    ],
    Samples: [samples(reply)],
    Certificates: [certificates(reply)],
  });
}
