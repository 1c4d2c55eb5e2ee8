import type { Indicator } from '@/lib/finder';
import { failed, type Evidence, type Question } from '@/lib/intel/findings';
import { hostOf, isAddress, isHash, withoutCredentials } from '@/lib/intel/indicator';
import type { ReplyReport } from '@/lib/intel/report';
import { notInPlan, type Send } from '@/lib/platform/gateway/gateway';
import type { RemoteSource, Reply } from '@/lib/sources/source';
import { ENDPOINTS, endpointsFor, isLookupEndpoint, SOURCE_ID } from './endpoints';
import { allowance, hold, remarks } from './free-plan';
import { meaningOf } from './label-meanings';
import { plainLabel } from './plain-labels';
import { query } from './query';
import { parseReply } from './replies';
import { parseJson } from '@/lib/sources/kit/fields';

function questions(indicator: Indicator): Omit<Question, 'source'>[] {
  const exact = { subject: indicator, relation: 'exact' } as const;
  if (isHash(indicator))
    return [
      { ...exact, topic: 'reputation' },
      { ...exact, topic: 'sandbox-run' },
    ];
  if (indicator.type === 'cve') return [{ ...exact, topic: 'reputation' }];
  const host = hostOf(indicator);
  if (!host) return [];
  const isUrl = indicator.type === 'url';
  const ofHost = { subject: host, relation: isUrl ? 'host' : 'exact' } as const;
  return [
    ...(isUrl ? [{ ...exact, subject: withoutCredentials(indicator), topic: 'url-scan' as const }] : []),
    { ...ofHost, topic: 'reputation' },
    // Only compromise detection takes an address with its port.
    { ...ofHost, topic: 'compromise', subject: isAddress(indicator) ? indicator : host },
    ...(isAddress(host) ? [{ ...ofHost, topic: 'ports' as const }] : []),
  ];
}

async function ask(question: Question, send: Send): Promise<Reply> {
  let reply: Reply = failed({ kind: 'not-in-plan' });
  for (const endpoint of endpointsFor(question)) {
    reply = await query(question, endpoint, send);
    if (reply.state !== 'failed' || reply.problem.kind !== 'not-in-plan') break;
  }
  return reply;
}

function report({ topic, subject, assessment: { endpoint } }: Evidence, raw: string): ReplyReport {
  if (!isLookupEndpoint(endpoint)) return { name: threatbook.name, sections: [] };
  const reply = parseReply(endpoint, parseJson(raw), subject);
  return { name: ENDPOINTS[endpoint].name, ...((topic === 'ports' && reply.portsReport?.()) || reply.report()) };
}

export const threatbook: RemoteSource = {
  kind: 'remote',
  id: SOURCE_ID,
  name: 'ThreatBook',
  canSayBenign: true,
  usageKey: 'tally',
  connection: (setup) => setup.connection,
  endpoints: ENDPOINTS,
  questions,
  ask,
  report,
  unserved(question, { lacks }) {
    const [best = '', ...others] = endpointsFor(question);
    return [best, ...others].every((endpoint) => lacks.includes(endpoint)) ? notInPlan(threatbook, best) : undefined;
  },
  /** An answer from a fallback is current only while the key is known to lack every better endpoint. */
  isSuperseded(answer, { refused }) {
    const endpoints: string[] = endpointsFor(answer);
    const better = endpoints.slice(0, Math.max(0, endpoints.indexOf(answer.assessment.endpoint ?? '')));
    return better.some((endpoint) => !refused.includes(endpoint));
  },
  hold,
  allowance,
  remarks,
  plainLabel,
  meaningOf,
};
