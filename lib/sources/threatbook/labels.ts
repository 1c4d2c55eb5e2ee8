import type { Evidence, Label, LabelKind, Verdict } from '@/lib/intel/findings';

/** The service spells one label in several ways (`Brute Force`, `bruteforce`). */
export const squash = (label: string): string => label.toLowerCase().replace(/[\s_-]+/g, '');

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
const KINDS = new Map(VERDICTS.flatMap((kind) => LABELS_BY_KIND[kind].map((label) => [squash(label), kind])));
const DISPLAY_ORDER: readonly LabelKind[] = ['malicious', 'suspicious', 'name', 'benign', 'neutral'];

const SPELLINGS = new Map(
  Object.values(LABELS_BY_KIND).flatMap((labels) => labels.map((label) => [squash(label), label])),
);

/** Each label once, and as a live verdict spells it. */
export function spellLabels(labels: readonly string[]): string[] {
  const spelt = new Map<string, string>();
  for (const label of labels) {
    const key = squash(label);
    if (!spelt.has(key)) spelt.set(key, SPELLINGS.get(key) ?? label);
  }
  return [...spelt.values()];
}

const kindOf = (label: string) => KINDS.get(squash(label));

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
      const seen = labels.get(squash(text));
      if (!seen || (seen.expired && !expired)) labels.set(squash(text), { text, kind, expired });
    }
  }
  const rank = (label: Label) => DISPLAY_ORDER.indexOf(label.kind) + (label.expired ? DISPLAY_ORDER.length : 0);
  return [...labels.values()].toSorted((a, b) => rank(a) - rank(b));
}

/** Current before expired, then what supports the verdict, then the worse, the surer and the newer. */
export function weighEvidence(evidence: readonly Evidence[], verdict: Verdict): Evidence[] {
  const weight = ({ labels }: Evidence) => {
    const own = verdictFromLabels(labels, false);
    if (own === 'unknown') return 0;
    return own === verdict ? 4 : 3 - VERDICTS.findIndex((each) => each === own);
  };
  return evidence.toSorted(
    (a, b) =>
      Number(a.expired) - Number(b.expired) ||
      weight(b) - weight(a) ||
      (b.confidence ?? 0) - (a.confidence ?? 0) ||
      (b.updatedAt ?? 0) - (a.updatedAt ?? 0),
  );
}
