// The service's endpoints, and which of them can answer each question.
import type { Question } from '@/lib/intel/findings';
import { kindOf, type Kind } from '@/lib/intel/indicator-types';
import type { Service } from '@/lib/platform/gateway/gateway';

export const SOURCE_ID = 'threatbook';

/** The keys are stored in the log, the day's counts and each answer, so they never change. */
export const LOOKUP_ENDPOINTS = {
  ip: { path: '/v2/ip/query', parameter: 'resource', name: 'IP intelligence', feature: 'IP intelligence' },
  'ip-v1': { path: '/v1/ip/query', parameter: 'resource', name: 'IP intelligence (v1)', feature: 'IP intelligence' },
  'community-ip': {
    path: '/v1/community/ip',
    parameter: 'resource',
    name: 'Community IP reports',
    feature: 'community IP reports',
  },
  domain: {
    path: '/v2/domain/query',
    parameter: 'resource',
    name: 'Domain intelligence',
    feature: 'domain intelligence',
  },
  'domain-v1': {
    path: '/v1/domain/query',
    parameter: 'resource',
    name: 'Domain intelligence (v1)',
    feature: 'domain intelligence',
  },
  url: { path: '/v2/url/query', parameter: 'url', name: 'URL scans', feature: 'URL scans' },
  file: { path: '/v2/file/query', parameter: 'resource', name: 'File reports', feature: 'file reports' },
  compromise: {
    path: '/v1/ioc/query',
    parameter: 'resource',
    name: 'Compromise detection',
    feature: 'compromise detection',
  },
  vulnerability: {
    path: '/v2/vulnerability/query',
    parameter: 'vuln_id',
    name: 'Vulnerability intelligence',
    feature: 'vulnerability intelligence',
  },
};
export type LookupEndpoint = keyof typeof LOOKUP_ENDPOINTS;

export const isLookupEndpoint = (name = ''): name is LookupEndpoint => Object.hasOwn(LOOKUP_ENDPOINTS, name);

export const ENDPOINTS = {
  ...LOOKUP_ENDPOINTS,
  'report-search': { name: 'Threat report search', feature: 'threat report search' },
  'report-search-v2': { name: 'Threat report search (v2)', feature: 'threat report search' },
  report: { name: 'Threat reports', feature: 'threat reports' },
  upload: { name: 'File uploads', feature: 'file uploads' },
} satisfies Service['endpoints'];
export type Endpoint = keyof typeof ENDPOINTS;

const FOR_REPUTATION: Record<Kind, LookupEndpoint[]> = {
  ip: ['ip', 'ip-v1', 'community-ip'],
  domain: ['domain', 'domain-v1'],
  url: [],
  hash: ['file'],
  cve: ['vulnerability'],
};
const FOR_TOPIC = {
  compromise: 'compromise',
  'url-scan': 'url',
  ports: 'community-ip',
  'sandbox-run': 'file',
} as const;

/** The best first. Each later one serves a key whose plan lacks those before it. */
export const endpointsFor = ({ topic, subject }: Pick<Question, 'topic' | 'subject'>): LookupEndpoint[] =>
  topic === 'reputation' ? FOR_REPUTATION[kindOf(subject)] : [FOR_TOPIC[topic]];
