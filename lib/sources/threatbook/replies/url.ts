import { z } from 'zod';
import { overallVerdict } from '@/lib/intel/verdict';
import { mergeLabels } from '../labels';
import { dictionary, list, longText, record, scalar, scalars, texts, time } from '@/lib/sources/kit/fields';
import { parseRatio, verdict, type Reading } from './fields';

/** Engines answer in codes; these are the labels that the other endpoints use for the same things. */
const ENGINE_LABELS = new Map([
  ['malware', 'Malware'],
  ['c2', 'C2'],
  ['phishing', 'Phishing'],
  ['suspicious_miningpool', 'MiningPool'],
  ['suspicious_coinminer', 'CoinMiner'],
  ['compromised', 'Compromised'],
  ['whitelist', 'Whitelist'],
]);

const scans = list(record(scalars('fileName', 'sha256', 'multiEngines', 'fileType')));

export const urlSchema = z.object({
  threat_level: verdict,
  multiengines: dictionary(scalar),
  me_ratio: scalar,
  sandbox: record({
    ...scalars('file_name', 'file_type', 'sample_sha256', 'sb_status', 'sandbox_type'),
    threat_level: verdict,
    submit_time: time,
    tag: record({ s: texts, x: texts }),
  }),
  details: record({
    ...scalars('ip', 'httpStatusCode'),
    url: longText,
    finalUrl: longText,
    lastSeen: time,
    headers: dictionary(scalar),
    sha256s: texts,
    historyScans: scans,
    historyScan: scans,
  }),
});
export type UrlReply = z.output<typeof urlSchema>;

export function assessUrl({ threat_level, multiengines, me_ratio, sandbox, details }: UrlReply): Reading | undefined {
  const overall = overallVerdict(threat_level, sandbox?.threat_level);
  if (!overall) return undefined;
  const types = Object.values(multiengines).flatMap((code) => ENGINE_LABELS.get(code?.toLowerCase() ?? '') ?? []);
  return {
    verdict: overall,
    labels: mergeLabels([{ types, names: sandbox?.tag?.x }]),
    reasons: [],
    allowListed: types.includes('Whitelist'),
    facts: {
      engines: parseRatio(me_ratio),
      finalUrl: details?.finalUrl === details?.url ? undefined : details?.finalUrl,
    },
  };
}
