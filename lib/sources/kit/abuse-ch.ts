// What URLhaus, ThreatFox and MalwareBazaar have in common.
import { z } from 'zod';
import type { Problem } from '@/lib/intel/problem';
import { orMissing, text } from './fields';
import { EMPTY_FILE } from './parts';
import type { JsonReply } from './refusals';

export const ABUSE_CH = {
  keyHeader: 'Auth-Key',
  defaults: { cacheHours: 6, perMinute: 30, perDay: 1000 },
  words: {
    'key-wrong': ['abuse.ch does not know this key', 'Copy it again from auth.abuse.ch, and connect in the settings.'],
    'rate-limit': ['abuse.ch asks for fewer lookups', 'Try again later. A company may need a paid plan.'],
  },
  /** The outcome is in the body, mostly under the status 200. */
  refusal({ body }: JsonReply): Problem | undefined {
    const status = statusIn(body) ?? '';
    if (/auth_key|^no_api_key|^user_blacklisted/.test(status)) return { kind: 'key-wrong' };
    return /^(?:invalid|illega?l)_/.test(status) ? { kind: 'rejected', message: status } : undefined;
  },
} as const;

export const ABUSE_CH_OFFER = {
  maker: 'abuse.ch',
  keyPage: 'https://auth.abuse.ch/',
  terms: 'Free under fair use. A company may need a paid plan.',
  example: EMPTY_FILE,
};

export const statusIn = (body: unknown): string | undefined =>
  orMissing(z.object({ query_status: text })).parse(body)?.query_status;

const THREATS = new Map([
  ['botnet_cc', 'C2'],
  ['payload_delivery', 'Malware download'],
  ['malware_download', 'Malware download'],
  ['payload', 'Malware'],
  ['cc_skimming', 'Card skimming'],
]);

export const threatName = (threat = ''): string => THREATS.get(threat) ?? threat;
