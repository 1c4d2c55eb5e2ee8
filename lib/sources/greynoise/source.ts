import { z } from 'zod';
import type { Indicator } from '@/lib/finder';
import { isThreat } from '@/lib/intel/verdict';
import { retryAfterSeconds } from '@/lib/platform/gateway/http';
import { capitalise, day, facts, link, sections } from '@/lib/sources/kit/blocks';
import { orMissing, text, time } from '@/lib/sources/kit/fields';
import { furtherSource, type Reading } from '@/lib/sources/kit/further-source';
import { aboutValue, labelsOf, PUBLIC_ADDRESS } from '@/lib/sources/kit/parts';

/** `noise` says that it was seen scanning, and `riot` that it belongs to a common business service. */
const replySchema = orMissing(
  z.object({ noise: z.boolean(), riot: z.boolean(), classification: text, name: text, last_seen: time }),
);

function read(body: unknown, subject: Indicator): Reading | undefined {
  const reply = replySchema.parse(body);
  if (!reply) return undefined;
  const { noise, riot, classification, last_seen: lastSeen } = reply;
  if (!noise && !riot) return 'nothing';
  const name = reply.name?.toLowerCase() === 'unknown' ? undefined : reply.name;
  const verdict = noise && isThreat(classification) ? classification : 'unknown';
  const kind = noise ? (classification === 'benign' ? 'Known scanner' : 'Internet scanner') : 'Business service';
  return {
    verdict,
    labels: [...labelsOf(isThreat(verdict) ? 'suspicious' : 'neutral', kind), ...labelsOf('neutral', name)],
    reasons: isThreat(verdict) ? [{ labels: [kind], updatedAt: lastSeen, expired: false }] : [],
    facts: { detail: name ?? kind.toLowerCase() },
    report: () =>
      sections({
        '': [
          facts({
            Kind: kind,
            Name: name,
            // A business service is “benign” to GreyNoise, but anyone can put content on a CDN or a code host.
            Class: noise && capitalise(classification),
            'Last seen': day(lastSeen),
            Page: link(`https://viz.greynoise.io/ip/${subject.value}`, 'Open at GreyNoise'),
          }),
        ],
      }),
  };
}

export const greynoise = furtherSource({
  id: 'greynoise',
  name: 'GreyNoise',
  offer: {
    address: 'https://api.greynoise.io/v3',
    keyPage: 'https://viz.greynoise.io/account/api-key',
    told: 'It is told IPv4 addresses.',
    terms: 'A free account allows about 50 lookups a week. Read its terms before business use.',
    example: PUBLIC_ADDRESS,
  },
  defaults: { cacheHours: 24, perMinute: 30, perDay: 50 },
  keyHeader: 'key',
  isInbound: true,
  questions: (indicator) => aboutValue(indicator, 'ipv4'),
  request: (subject) => ({
    endpoint: 'greynoise',
    what: subject.value,
    discloses: [subject],
    path: `/community/${subject.value}`,
  }),
  isNotFound: ({ status, body }) => status === 404 && read(body, PUBLIC_ADDRESS) === 'nothing',
  refusal: ({ status, retryAfter }) =>
    status === 429 && !retryAfterSeconds(retryAfter) ? { kind: 'quota' } : undefined,
  read,
  words: {
    'key-wrong': ['This key is not known', 'Copy it again from your GreyNoise account, and connect in the settings.'],
    quota: ['The account’s searches are spent', 'Searches on its site count too. A free account gets more next week.'],
  },
});
