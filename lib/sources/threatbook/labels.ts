// The service's labels, and what each says of a verdict.
import { labelKey, type Label, type Reason, type SharedService, type Verdict } from '@/lib/intel/findings';

const LABELS_BY_KIND = {
  malicious: [
    'C2',
    'Sinkhole C2',
    'Botnet',
    'Hijacked',
    'Phishing',
    'Fake Website',
    'Malware',
    'Exploit',
    'Scanner',
    'Zombie',
    'Spam',
    'CoinMiner',
    'MiningPool',
    ...['', 'SSH', 'FTP', 'SMTP', 'Http', 'Web Login'].map((target) => `${target} Brute Force`.trim()),
  ],
  suspicious: [
    'Suspicious',
    'Compromised',
    'Compromised Host',
    'Suspicious Application',
    'Suspicious Website',
    'Reverse Proxy',
    'C2 Panel',
    'Fake Software Downloader',
  ],
  benign: ['Trusted', 'Whitelist'],
};

const VERDICTS = ['malicious', 'suspicious', 'benign'] as const;
const KINDS = new Map(VERDICTS.flatMap((kind) => LABELS_BY_KIND[kind].map((label) => [labelKey(label), kind])));
const DISPLAY_ORDER: readonly Label['kind'][] = ['malicious', 'suspicious', 'name', 'benign', 'neutral'];

const SPELLINGS = new Map(
  Object.values(LABELS_BY_KIND).flatMap((labels) => labels.map((label) => [labelKey(label), label])),
);

/** Each label once, and as a live verdict spells it. */
export function spellLabels(labels: readonly string[]): string[] {
  const spelt = new Map<string, string>();
  for (const label of labels) {
    const key = labelKey(label);
    if (!spelt.has(key)) spelt.set(key, SPELLINGS.get(key) ?? label);
  }
  return [...spelt.values()];
}

const kindOf = (label: string) => KINDS.get(labelKey(label));

/** The verdict of an endpoint that sends only labels. */
export function verdictFromLabels(labels: readonly string[], allowListed: boolean): Verdict {
  if (allowListed) return 'benign';
  return VERDICTS.find((verdict) => labels.some((label) => kindOf(label) === verdict)) ?? 'unknown';
}

type Stated = { types?: readonly string[]; names?: readonly string[]; expired?: boolean };

/** Each label once, worst first and expired last. A label is expired only if nothing current states it. */
export function mergeLabels(stated: readonly Stated[]): Label[] {
  const labels = new Map<string, Label>();
  for (const { types = [], names = [], expired = false } of stated) {
    for (const text of [...types, ...names]) {
      const kind = kindOf(text) ?? (names.includes(text) ? 'name' : 'neutral');
      const seen = labels.get(labelKey(text));
      if (!seen || (seen.expired && !expired)) labels.set(labelKey(text), { text, kind, expired });
    }
  }
  const rank = (label: Label) => DISPLAY_ORDER.indexOf(label.kind) + (label.expired ? DISPLAY_ORDER.length : 0);
  return [...labels.values()].toSorted((a, b) => rank(a) - rank(b));
}

/** Current before expired, then what supports the verdict, then the worse, the surer and the newer. */
export function weighReasons(reasons: readonly Reason[], verdict: Verdict): Reason[] {
  const weight = ({ labels }: Reason) => {
    const own = verdictFromLabels(labels, false);
    if (own === 'unknown') return 0;
    return own === verdict ? 4 : 3 - VERDICTS.findIndex((each) => each === own);
  };
  return reasons.toSorted(
    (a, b) =>
      Number(a.expired) - Number(b.expired) ||
      weight(b) - weight(a) ||
      (b.confidence ?? 0) - (a.confidence ?? 0) ||
      (b.updatedAt ?? 0) - (a.updatedAt ?? 0),
  );
}

const SHARED_SERVICES = new Map<string, SharedService>([
  ['cdn', 'cdn'],
  ['cloudwaf', 'cdn'],
  ['idc', 'hosting'],
  ['ddns', 'hosting'],
]);

export const sharedServiceBy = (labels: readonly Label[]): SharedService | undefined =>
  labels.map(({ text }) => SHARED_SERVICES.get(labelKey(text))).find(Boolean);
