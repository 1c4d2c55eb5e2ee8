// Reads VirusTotal's report on an address, a domain, a URL or a file.
import { z } from 'zod';
import type { Indicator } from '@/lib/finder';
import { isAddress, isHash } from '@/lib/intel/indicator';
import { isThreat } from '@/lib/intel/verdict';
import { bad, capitalise, day, facts, link, sections, table, value } from '@/lib/sources/kit/blocks';
import { count, epoch, dictionary, orMissing, record, text, texts } from '@/lib/sources/kit/fields';
import type { Reading } from '@/lib/sources/kit/further-source';
import { labelsOf } from '@/lib/sources/kit/parts';

const engines = z.int().min(0);

const attributesSchema = z.object({
  last_analysis_stats: z.object({ malicious: engines, suspicious: engines, harmless: count, undetected: count }),
  last_analysis_results: dictionary(record({ category: text, result: text })),
  last_analysis_date: epoch,
  reputation: count,
  tags: texts,
  asn: count,
  as_owner: text,
  network: text,
  country: text,
  categories: dictionary(text),
  registrar: text,
  creation_date: epoch,
  last_final_url: text,
  threat_names: texts,
  meaningful_name: text,
  type_description: text,
  size: count,
  popular_threat_classification: record({ suggested_threat_label: text }),
  sandbox_verdicts: dictionary(record({ category: text, malware_names: texts })),
});
type Attributes = z.output<typeof attributesSchema>;

const replySchema = orMissing(z.object({ data: z.object({ id: orMissing(z.hex()), attributes: attributesSchema }) }));

function pageOf(subject: Indicator, id: string | undefined): string | undefined {
  const kind = isHash(subject) ? 'file' : isAddress(subject) ? 'ip-address' : subject.type;
  const name = subject.type === 'url' ? id : subject.value;
  return name && `https://www.virustotal.com/gui/${kind}/${encodeURIComponent(name)}`;
}

const reportOn = (about: Attributes, detail: string, page?: string) =>
  sections({
    '': [
      facts({
        Result: detail,
        Analysed: day(about.last_analysis_date),
        Reputation: about.reputation,
        'Threat label': about.popular_threat_classification?.suggested_threat_label ?? about.threat_names,
        Tags: about.tags,
        Network: [about.asn && `AS${about.asn}`, about.as_owner, about.network, about.country].flatMap(
          (each) => each || [],
        ),
        Categories: [...new Set(Object.values(about.categories).flatMap((each) => each ?? []))],
        Registrar: about.registrar,
        Registered: day(about.creation_date),
        'Ends at': value(about.last_final_url),
        Name: about.meaningful_name,
        Type: about.type_description,
        Page: page && link(page, 'Open at VirusTotal'),
      }),
      table(
        Object.entries(about.last_analysis_results).filter(([, result]) => isThreat(result?.category)),
        ([engine, result]) => ({ Engine: engine, Says: bad(capitalise(result?.category)), Result: result?.result }),
        'Engines that flag it',
      ),
      table(
        Object.entries(about.sandbox_verdicts),
        ([sandbox, run]) => ({ Sandbox: sandbox, Says: capitalise(run?.category), Malware: run?.malware_names }),
        'Sandboxes',
      ),
    ],
  });

export function read(body: unknown, subject: Indicator): Reading | undefined {
  const { id, attributes: about } = replySchema.parse(body)?.data ?? {};
  if (!about) return undefined;
  const { malicious, suspicious, harmless = 0, undetected = 0 } = about.last_analysis_stats;
  const total = malicious + suspicious + harmless + undetected;
  if (!total) return 'nothing';
  const detail = `${malicious} of ${total} engines${suspicious ? `, and ${suspicious} in doubt` : ''}`;
  const { asn, as_owner: owner, country, creation_date: createdAt, registrar } = about;
  return {
    labels: labelsOf('name', about.popular_threat_classification?.suggested_threat_label, ...about.threat_names),
    facts: {
      detail,
      scores: { malicious, suspicious, reputation: about.reputation ?? 0 },
      ...(owner && { network: { asn, owner, country } }),
      ...(subject.type === 'domain' && createdAt && { registration: { createdAt, registrar } }),
      ...(isHash(subject) && {
        file: { name: about.meaningful_name, type: about.type_description, bytes: about.size },
      }),
    },
    report: () => reportOn(about, detail, pageOf(subject, id)),
  };
}
