// What the reports on addresses and domains share. Each is read under its v2 name and under its v1 name.
import { z } from 'zod';
import type { Block } from '@/lib/intel/report';
import { mergeLabels } from '../labels';
import { count, flag, list, record, scalars, text, texts, time } from '../replies/fields';
import { judgmentFields, readJudgments, tagNames } from '../replies/shared';
import { bad, day, labelBlock, parts, table, value } from './blocks';

const sighting = record({
  source: text,
  confidence: count,
  expired: flag,
  intel_types: texts,
  intel_labels: tagNames,
  intel_tags: tagNames,
  find_time: time,
  first_seen: time,
  update_time: time,
  last_seen: time,
});

const certificateFields = {
  ...scalars('subject', 'issuer', 'fingerprint', 'status', 'status_desc'),
  revoked: flag,
  begin: time,
  start: time,
  end: time,
};
const certificate = record({
  ...certificateFields,
  ...scalars('port'),
  digital_certificate: record(certificateFields),
});

export const location = record(scalars('city', 'province', 'country'));

export const placeOf = (place: z.output<typeof location>): string =>
  parts(', ', place?.city, place?.province, place?.country);

export const hostFields = {
  // A list in v2. In v1 it is an object, with a list for each origin.
  intelligences: z.preprocess(
    (given) => (given && typeof given === 'object' && !Array.isArray(given) ? Object.values(given).flat() : given),
    list(sighting),
  ),
  threat_types: texts,
  intel_labels: tagNames,
  summary: record(judgmentFields),
  samples: list(record({ ...scalars('sha256', 'ratio', 'malware_type', 'malware_family'), scan_time: time })),
  ssl_certs: list(certificate),
  cas: list(certificate),
};

type Host = z.output<z.ZodObject<typeof hostFields>>;

export function intelligence({ intelligences, summary, threat_types, intel_labels }: Host): (Block | undefined)[] {
  const sightings = intelligences
    .map((item) => {
      const expired = item.expired ?? false;
      const labels = mergeLabels([
        { types: item.intel_types, names: [...item.intel_labels, ...item.intel_tags], expired },
      ]);
      const { source, confidence } = item;
      return {
        labels,
        source,
        confidence,
        expired,
        from: item.find_time ?? item.first_seen,
        to: item.update_time ?? item.last_seen,
      };
    })
    .filter(({ labels }) => labels.length)
    .toSorted((a, b) => (b.to ?? b.from ?? 0) - (a.to ?? a.from ?? 0));
  const dated = new Set(sightings.flatMap(({ labels }) => labels.map((label) => label.text)));
  const stated = summary ? readJudgments(summary) : mergeLabels([{ types: threat_types, names: intel_labels }]);
  return [
    sightings.length ? { kind: 'timeline', sightings } : undefined,
    labelBlock(
      stated.filter((label) => !dated.has(label.text)),
      sightings.length ? 'Without a date' : undefined,
    ),
  ];
}

const STATUS_WORDS = new Map([
  ['0', 'Valid'],
  ['1', 'Expired'],
  ['2', 'Invalid'],
  ['3', 'Self-signed'],
]);

export function certificates({ ssl_certs, cas }: Host): Block | undefined {
  return table([...ssl_certs, ...cas], ({ port, digital_certificate, ...bare }) => {
    const { subject, issuer, revoked, status, status_desc, begin, start, end } = digital_certificate ?? bare;
    const stated = revoked ? 'Revoked' : (STATUS_WORDS.get(status ?? '') ?? status_desc);
    // The status is that of the service's last scan, which may be long ago.
    const words = stated === 'Valid' && end && end + 86_400_000 < Date.now() ? 'Expired since the scan' : stated;
    return {
      Subject: subject,
      Port: port,
      Issuer: issuer,
      Status: words === 'Valid' ? words : bad(words),
      From: day(begin ?? start),
      Until: day(end),
    };
  });
}

export const samples = (host: Host): Block | undefined =>
  table(host.samples, (sample) => ({
    'SHA-256': value(sample.sha256),
    Engines: sample.ratio,
    Malware: parts(' · ', sample.malware_type, sample.malware_family),
    Scanned: day(sample.scan_time),
  }));
