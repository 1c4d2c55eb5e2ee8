import type { Indicator } from '@/lib/finder';
import type { Section } from '@/lib/intel/report';
import type { Source } from '@/lib/intel/findings';
import { addressDossier } from './address';
import { compromiseDossier } from './compromise';
import { domainDossier } from './domain';
import { fileDossier } from './file';
import { urlDossier } from './url';
import { vulnerabilityDossier } from './vulnerability';

export const DOSSIERS: Record<Source, (body: unknown, subject: Indicator) => Section[]> = {
  ip: addressDossier,
  'ip-v1': addressDossier,
  'community-ip': addressDossier,
  domain: domainDossier,
  'domain-v1': domainDossier,
  url: urlDossier,
  file: fileDossier,
  compromise: compromiseDossier,
  vulnerability: vulnerabilityDossier,
};
