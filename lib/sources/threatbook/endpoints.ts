import type { Indicator } from '@/lib/finder';
import type { Source } from '@/lib/intel/findings';
import { readCompromise } from './replies/compromise';
import { readDomain } from './replies/domain';
import { readFile } from './replies/file';
import { readIp } from './replies/ip';
import { readUrl } from './replies/url';
import { readV1 } from './replies/v1';
import { readVulnerability } from './replies/vulnerability';
import type { Reading } from './replies/shared';

type Endpoint = {
  path: string;
  /** The query parameter that carries the subject. */
  parameter: string;
  /** Gives nothing when the reply holds no verdict that can be trusted. */
  read: (body: unknown, subject: Indicator) => Reading | 'no-report' | undefined;
};

export const ENDPOINTS: Record<Source, Endpoint> = {
  ip: { path: '/v2/ip/query', parameter: 'resource', read: readIp },
  'community-ip': { path: '/v1/community/ip', parameter: 'resource', read: readV1 },
  'ip-v1': { path: '/v1/ip/query', parameter: 'resource', read: readV1 },
  'domain-v1': { path: '/v1/domain/query', parameter: 'resource', read: readV1 },
  vulnerability: { path: '/v2/vulnerability/query', parameter: 'vuln_id', read: readVulnerability },
  domain: { path: '/v2/domain/query', parameter: 'resource', read: readDomain },
  url: { path: '/v2/url/query', parameter: 'url', read: readUrl },
  file: { path: '/v2/file/query', parameter: 'resource', read: readFile },
  compromise: { path: '/v1/ioc/query', parameter: 'resource', read: readCompromise },
};

export const COMMUNITY_CALLS_A_DAY = 50;
