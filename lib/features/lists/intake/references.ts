// Tells a report's own reference links from the indicators that it lists, so that they start unticked.
import { findIndicators, type Indicator } from '@/lib/finder';
import { keyOf, withoutCredentials } from '@/lib/intel/indicator';
import type { Tally } from './tally';

const HEADING =
  /^[\W\d]{0,12}(?:(references?|resources|further reading|sources|bibliography|footnotes|see also|related (?:links|articles|reading))|(?:appendix|annex|(?:network |host |file )?(?:indicators?|iocs?))\b[^\n]{0,60})[^\w\n]{0,4}$/gim;
const DEFANGED = /\[(?:\.|dot|:)\]|\((?:\.|dot)\)|hxxp/i;
/** Sites that reports cite, and on which no one else can publish. */
const CITED =
  /^https?:\/\/(?:www\.)?(?:(?:attack|cve|cwe|d3fend)\.mitre\.org|(?:nvd|csrc)\.nist\.gov|cve\.org|cisa\.gov|ic3\.gov|ncsc\.gov\.uk|(?:msrc|learn)\.microsoft\.com|virustotal\.com|malpedia\.caad\.fkie\.fraunhofer\.de|first\.org)\//;

/** Each set holds the keys of indicators. */
export type References = {
  isInSection: boolean;
  inSection: Set<string>;
  linked: Set<string>;
  defanged: Set<string>;
  listed: Set<string>;
};

export const newReferences = (): References => ({
  isInSection: false,
  inSection: new Set(),
  linked: new Set(),
  defanged: new Set(),
  listed: new Set(),
});

const key = (indicator: Indicator) => keyOf(withoutCredentials(indicator));

export function noteLink(references: References, target: Indicator): void {
  references.linked.add(key(target));
}

/** Longer text is a log or an export, and no report. */
const LONGEST_REPORT = 2_000_000;

/** Takes the texts of a document in their order. */
export function noteReferences(references: References, text: string): void {
  if (text.length > LONGEST_REPORT) return;
  const headings = [...text.matchAll(HEADING)];
  let next = 0;
  for (const found of findIndicators(text)) {
    for (; next < headings.length && headings[next]!.index < found.start; next++)
      references.isInSection = Boolean(headings[next]![1]);
    const isDefanged = DEFANGED.test(text.slice(found.start, found.end));
    const set = isDefanged ? 'defanged' : references.isInSection && found.type === 'url' ? 'inSection' : 'listed';
    references[set].add(key(found));
  }
  if (headings.length) references.isInSection = Boolean(headings.at(-1)![1]);
}

/**
 * A link is a reference if it stands under a heading such as "References", or goes to a site that reports cite. So is a
 * live link in a report that defangs its indicators. A value that is defanged anywhere is never one.
 */
export function markReferences(tally: Tally, { inSection, linked, defanged, listed }: References): void {
  // A list that is nothing but links under such a heading is what the user wants to check.
  const hasIndicators = defanged.size + listed.size > 0;
  let count = 0;
  for (const [at, entry] of tally.entries) {
    const isCited = linked.has(at) && (defanged.size > 0 || CITED.test(entry.indicator.value));
    if (defanged.has(at) || !(isCited || (hasIndicators && inSection.has(at) && !listed.has(at)))) continue;
    entry.isLinkOnly = true;
    count++;
  }
  if (count) tally.remarks.add('Links that look like the report’s own references start unticked.');
}
