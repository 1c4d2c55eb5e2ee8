// The parts that the reports on addresses and on domains share.
import { labelKey } from '@/lib/intel/findings';
import type { Block } from '@/lib/intel/report';
import { DAY_MS } from '@/lib/intel/durations';
import { mergeLabels } from '../labels';
import { judgmentLabels, type HostReply, type Place } from '../replies/host';
import { bad, day, labelBlock, joinUnique, prose, table, value } from '@/lib/sources/kit/blocks';

export const placeOf = (place: Place): string => joinUnique(', ', place?.city, place?.province, place?.country);

export function intelligence({ intelligences, summary, threat_types, intel_labels }: HostReply): (Block | undefined)[] {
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
  const dated = new Set(sightings.flatMap(({ labels }) => labels.map((label) => labelKey(label.text))));
  const stated = summary ? judgmentLabels(summary) : mergeLabels([{ types: threat_types, names: intel_labels }]);
  return [
    sightings.length ? { kind: 'timeline', sightings } : undefined,
    labelBlock(
      stated.filter((label) => !dated.has(labelKey(label.text))),
      sightings.length ? 'Without a date' : undefined,
    ),
  ];
}

const CERTIFICATE_STATUSES = new Map([
  ['0', 'Valid'],
  ['1', 'Expired'],
  ['2', 'Invalid'],
  ['3', 'Self-signed'],
]);

export function certificates({ ssl_certs, cas }: HostReply): Block | undefined {
  return table([...ssl_certs, ...cas], ({ port, digital_certificate, ...unwrapped }) => {
    const { subject, issuer, revoked, status, status_desc, begin, start, end } = digital_certificate ?? unwrapped;
    const stated = revoked ? 'Revoked' : (CERTIFICATE_STATUSES.get(status ?? '') ?? status_desc);
    // The status is that of the service's last scan, which may be long ago.
    const statusText = stated === 'Valid' && end && end + DAY_MS < Date.now() ? 'Expired since the scan' : stated;
    return {
      Subject: prose(subject),
      Port: port,
      Issuer: issuer,
      Status: statusText === 'Valid' ? statusText : bad(statusText),
      From: day(begin ?? start),
      Until: day(end),
    };
  });
}

export const samples = (host: HostReply): Block | undefined =>
  table(host.samples, (sample) => ({
    'SHA-256': value(sample.sha256),
    Engines: sample.ratio,
    Malware: joinUnique(' · ', sample.malware_type, sample.malware_family),
    Scanned: day(sample.scan_time),
  }));
