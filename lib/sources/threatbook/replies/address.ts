// The v2, v1 and community replies on an address. They differ only in which fields they have.
import type { z } from 'zod';
import type { Facts } from '@/lib/intel/findings';
import { overallVerdict } from '@/lib/intel/verdict';
import { count, dictionary, flag, list, record, scalar, scalars, text, time } from '@/lib/sources/kit/fields';
import { verdict, type Reading } from './fields';
import { assessIntelligence, assessSummary, hostSchema, location } from './host';

const whoisRecord = record({
  ...scalars('inetnum', 'net_name', 'role', 'irt', 'descr', 'descr2', 'source', 'status'),
  ...scalars('address', 'address2', 'country', 'abuse_mailbox', 'email', 'phone'),
  update_date: time,
});

export const addressSchema = hostSchema.extend({
  inbound_verdict: verdict,
  outbound_verdict: verdict,
  seen_in_honeypot: flag,
  is_highly_active: flag,
  scene: scalar,
  basic: record({ carrier: text, location }),
  asn: record({ number: count, info: text, rank: count }),
  whois: dictionary(whoisRecord),
  ports: list(record(scalars('port', 'module', 'product', 'version', 'detail'))),
});
export type AddressReply = z.output<typeof addressSchema>;

const networkOf = ({ basic, asn }: AddressReply): Facts['network'] => ({
  asn: asn?.number || undefined,
  owner: basic?.carrier ?? asn?.info,
  city: basic?.location?.city,
  country: basic?.location?.country_code ?? basic?.location?.country,
});

export function assessAddress(reply: AddressReply): Reading | undefined {
  const { inbound_verdict: inbound, outbound_verdict: outbound } = reply;
  const overall = overallVerdict(reply.verdict, inbound, outbound);
  if (!overall) return undefined;
  return {
    ...assessIntelligence(reply, overall),
    direction: { inbound, outbound },
    facts: { network: networkOf(reply), seenInHoneypot: reply.seen_in_honeypot },
  };
}

export const assessAddressV1 = (reply: AddressReply) =>
  assessSummary(reply, { network: networkOf(reply), registration: {} });
