// The v2 and v1 replies on a domain.
import type { z } from 'zod';
import type { Facts } from '@/lib/intel/findings';
import { count, list, record, scalar, scalars, text, texts, time } from '@/lib/sources/kit/fields';
import type { Reading } from './fields';
import { assessIntelligence, assessSummary, hostSchema, location } from './host';

const whois = record({
  ...scalars('name_server', 'registrant_name', 'registrant_email', 'registrant_address', 'registrant_phone'),
  registrar_name: text,
  registrant_company: text,
  cdate: time,
  udate: time,
  edate: time,
});
const addresses = list(record({ ...scalars('ip', 'carrier'), resolve_time: time, location }));
const rank = record({ global_rank: count });

export const domainSchema = hostSchema.extend({
  whois,
  cur_whois: whois,
  pdns: addresses,
  cur_ips: addresses,
  umbrella_rank: rank,
  toplist_rank: rank,
  sub_domains_count: scalar,
  categories: record({
    first_level: texts,
    second_level: texts,
    first_cats: texts,
    second_cats: texts,
    Second_cats: texts,
  }),
});
export type DomainReply = z.output<typeof domainSchema>;

const registrationOf = (entry: DomainReply['whois']): Facts['registration'] => ({
  createdAt: entry?.cdate,
  registrar: entry?.registrar_name,
  owner: entry?.registrant_company,
});

export const assessDomain = (reply: DomainReply): Reading | undefined =>
  reply.verdict && {
    ...assessIntelligence(reply, reply.verdict),
    facts: { registration: registrationOf(reply.whois) },
  };

export const assessDomainV1 = (reply: DomainReply) =>
  assessSummary(reply, { network: {}, registration: registrationOf(reply.cur_whois) });
