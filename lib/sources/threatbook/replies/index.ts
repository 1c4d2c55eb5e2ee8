// How the reply of each lookup endpoint is read.
import type { Indicator } from '@/lib/finder';
import type { ReplyReport } from '@/lib/intel/report';
import type { LookupEndpoint } from '../endpoints';
import { addressReport, portsReport } from '../report/address';
import { compromiseReport } from '../report/compromise';
import { domainReport } from '../report/domain';
import { fileReport, runsIn } from '../report/file';
import { urlReport } from '../report/url';
import { vulnerabilityReport } from '../report/vulnerability';
import { readCompromise } from './compromise';
import { readDomain } from './domain';
import { readFile } from './file';
import { readIp } from './ip';
import type { Reading } from './shared';
import { readUrl } from './url';
import { readV1 } from './v1';
import { readVulnerability } from './vulnerability';

export type ParsedReply = {
  /** It is missing when the reply holds no verdict that can be trusted. */
  reading: Reading | 'no-report' | undefined;
  report(): Omit<ReplyReport, 'name'>;
  /** Only the open ports, for an address whose verdict came from another reply. */
  portsReport?(): Omit<ReplyReport, 'name'>;
};

const READERS = {
  ip: [readIp, addressReport],
  'ip-v1': [readV1, addressReport],
  'community-ip': [readV1, addressReport],
  domain: [readDomain, domainReport],
  'domain-v1': [readV1, domainReport],
  url: [readUrl, urlReport],
  file: [readFile, fileReport],
  compromise: [readCompromise, compromiseReport],
  vulnerability: [readVulnerability, vulnerabilityReport],
} as const;

export function parseReply(endpoint: LookupEndpoint, body: unknown, subject: Indicator): ParsedReply {
  const [read, report] = READERS[endpoint];
  return {
    reading: read(body, subject),
    report: () => ({ sections: report(body, subject), runs: endpoint === 'file' ? runsIn(body) : undefined }),
    portsReport: () => ({ sections: portsReport(body) }),
  };
}
