import { z } from 'zod';
import { mergeLabels } from '../labels';
import { overallVerdict } from '@/lib/intel/verdict';
import { dictionary, longText, payload, ratio, record, text, texts, verdict } from './fields';
import type { Reading } from './shared';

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

const schema = z.object({
  threat_level: verdict,
  multiengines: dictionary(text),
  me_ratio: ratio,
  sandbox: record({ threat_level: verdict, tag: record({ x: texts }) }),
  details: record({ url: longText, finalUrl: longText }),
});

export function readUrl(body: unknown): Reading | undefined {
  const { threat_level, multiengines, me_ratio, sandbox, details } = schema.parse(payload(body));
  const overall = overallVerdict(threat_level, sandbox?.threat_level);
  if (!overall) return undefined;
  const types = Object.values(multiengines).flatMap((code) => ENGINE_LABELS.get(code?.toLowerCase() ?? '') ?? []);
  return {
    verdict: overall,
    labels: mergeLabels([{ types, names: sandbox?.tag?.x }]),
    reasons: [],
    allowListed: types.includes('Whitelist'),
    facts: { engines: me_ratio, finalUrl: details?.finalUrl === details?.url ? undefined : details?.finalUrl },
  };
}
