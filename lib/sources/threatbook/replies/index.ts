// Each lookup reply is parsed once, by its endpoint's schema. The assessment and the full report both read the result.
import type { z } from 'zod';
import type { Indicator } from '@/lib/finder';
import type { ReplyReport } from '@/lib/intel/report';
import type { LookupEndpoint } from '../endpoints';
import { addressReport, portsReport } from '../report/address';
import { compromiseReport } from '../report/compromise';
import { domainReport } from '../report/domain';
import { fileReport, sandboxRuns } from '../report/file';
import { urlReport } from '../report/url';
import { vulnerabilityReport } from '../report/vulnerability';
import { addressSchema, assessAddress, assessAddressV1 } from './address';
import { assessCompromise, compromiseSchema } from './compromise';
import { assessDomain, assessDomainV1, domainSchema } from './domain';
import { payload, type Reading } from './fields';
import { assessFile, fileSchema } from './file';
import { assessUrl, urlSchema } from './url';
import { assessVulnerability, vulnerabilitySchema } from './vulnerability';

type Report = Omit<ReplyReport, 'name'>;

export type ParsedReply = {
  /** It is missing when the reply holds no verdict that can be trusted. */
  reading: Reading | 'no-report' | undefined;
  report(): Report;
  /** Only the open ports, for an address whose verdict came from another reply. */
  portsReport?(): Report;
};

function parser<Reply>(
  schema: z.ZodType<Reply>,
  assess: (reply: Reply, subject: Indicator) => ParsedReply['reading'],
  sections: (reply: Reply, subject: Indicator) => Report['sections'],
  { runs, ports }: { runs?: (reply: Reply) => Report['runs']; ports?: (reply: Reply) => Report['sections'] } = {},
) {
  return (body: unknown, subject: Indicator): ParsedReply => {
    const reply = schema.parse(payload(body));
    return {
      reading: assess(reply, subject),
      report: () => ({ sections: sections(reply, subject), runs: runs?.(reply) }),
      portsReport: ports && (() => ({ sections: ports(reply) })),
    };
  };
}

const PARSERS = {
  ip: parser(addressSchema, assessAddress, addressReport, { ports: portsReport }),
  'ip-v1': parser(addressSchema, assessAddressV1, addressReport, { ports: portsReport }),
  'community-ip': parser(addressSchema, assessAddressV1, addressReport, { ports: portsReport }),
  domain: parser(domainSchema, assessDomain, domainReport),
  'domain-v1': parser(domainSchema, assessDomainV1, domainReport),
  url: parser(urlSchema, assessUrl, urlReport),
  file: parser(fileSchema, assessFile, fileReport, { runs: sandboxRuns }),
  compromise: parser(compromiseSchema, assessCompromise, compromiseReport),
  vulnerability: parser(vulnerabilitySchema, assessVulnerability, vulnerabilityReport),
};

export const parseReply = (endpoint: LookupEndpoint, body: unknown, subject: Indicator): ParsedReply =>
  PARSERS[endpoint](body, subject);
