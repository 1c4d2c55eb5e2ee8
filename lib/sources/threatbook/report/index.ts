import type { Indicator } from '@/lib/finder';
import type { Section } from '@/lib/intel/report';
import type { Source } from '@/lib/intel/findings';
import { addressReport } from './address';
import { compromiseReport } from './compromise';
import { domainReport } from './domain';
import { fileReport } from './file';
import { urlReport } from './url';
import { vulnerabilityReport } from './vulnerability';

export const REPORTS: Record<Source, (body: unknown, subject: Indicator) => Section[]> = {
  ip: addressReport,
  'ip-v1': addressReport,
  'community-ip': addressReport,
  domain: domainReport,
  'domain-v1': domainReport,
  url: urlReport,
  file: fileReport,
  compromise: compromiseReport,
  vulnerability: vulnerabilityReport,
};
