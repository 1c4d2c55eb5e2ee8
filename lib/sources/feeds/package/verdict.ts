// Reads the verdict and labels that a STIX object gives its values. Custom properties are recognised by the end of
// their name, because the brand name at the start varies.
import type { Listing } from '../contents';
import { labelKey, type Verdict } from '@/lib/intel/findings';
import { severityRank } from '@/lib/intel/verdict';
import { isRecord, textsOf, type StixObject } from './properties';
import { spellLabels, verdictFromLabels } from '@/lib/sources/main-service';

const MAX_LABELS = 12;
const MAX_LABEL_LENGTH = 60;
const VERDICT_KEY = /(?:^|_)verdict$/;
const LABEL_KEY = /_labels$|(?:^|_)threat_?(?:class|name|type)(?:e?s)?$/;

const BY_VERDICT_WORD = new Map<string, Verdict>([
  ['malicious', 'malicious'],
  ['suspicious', 'suspicious'],
  ['benign', 'benign'],
  ['clean', 'benign'],
  ['unknown', 'unknown'],
]);

const BY_TYPE = new Map<string, Verdict>([
  ['maliciousactivity', 'malicious'],
  ['anomalousactivity', 'suspicious'],
  ['compromised', 'suspicious'],
  ['benign', 'benign'],
  ['anonymization', 'unknown'],
  ['attribution', 'unknown'],
  ['unknown', 'unknown'],
]);

type Custom = { verdict?: Verdict; inbound?: Verdict; outbound?: Verdict; labels: unknown[] };
export type ObjectVerdict = Pick<Listing, 'verdict' | 'inbound' | 'outbound' | 'labels'> & { isStated: boolean };

const worse = (a: Verdict | undefined, b: Verdict | undefined): Verdict | undefined =>
  a && b && severityRank(b) < severityRank(a) ? b : (a ?? b);

function readCustomProperties(properties: StixObject, custom: Custom): void {
  for (const key in properties) {
    const value = properties[key];
    if (LABEL_KEY.test(key)) custom.labels.push(value);
    if (typeof value !== 'string' || !VERDICT_KEY.test(key)) continue;
    const verdict = BY_VERDICT_WORD.get(value.trim().toLowerCase()) ?? BY_TYPE.get(labelKey(value));
    if (!verdict) continue;
    custom.verdict = worse(custom.verdict, verdict);
    // The service itself writes `inboud`.
    if (/inboun?d/.test(key)) custom.inbound = worse(custom.inbound, verdict);
    else if (/outboun?d/.test(key)) custom.outbound = worse(custom.outbound, verdict);
  }
}

/** The verdict of an indicator that has no verdict property. STIX 2.0 keeps an indicator's types in `labels`. */
function impliedVerdict(object: StixObject, customLabels: unknown[]): Verdict {
  const types = textsOf([object.indicator_types, object.labels], 50, MAX_LABEL_LENGTH);
  const labelled = verdictFromLabels(textsOf(customLabels, 50, MAX_LABEL_LENGTH), false);
  const verdicts = types.map((type) => BY_TYPE.get(labelKey(type)));
  return verdicts.reduce(worse, labelled === 'unknown' ? undefined : labelled) ?? 'suspicious';
}

export function readVerdict(object: StixObject): ObjectVerdict {
  const custom: Custom = { labels: [] };
  readCustomProperties(object, custom);
  if (isRecord(object.extensions)) {
    for (const extension of Object.values(object.extensions))
      if (isRecord(extension)) readCustomProperties(extension, custom);
  }
  return {
    verdict: custom.verdict ?? (object.type === 'indicator' ? impliedVerdict(object, custom.labels) : 'unknown'),
    inbound: custom.inbound,
    outbound: custom.outbound,
    labels: spellLabels(textsOf([...custom.labels, object.labels], MAX_LABELS, MAX_LABEL_LENGTH)),
    isStated: custom.verdict !== undefined,
  };
}
