// Small pieces that several sources put together in the same way.
import type { Indicator } from '@/lib/finder';
import type { Label, Question, Topic } from '@/lib/intel/findings';
import { hostOf, isHash, withoutCredentials } from '@/lib/intel/indicator';

const MOST_LABELS = 8;

/** The digest of no bytes at all. It gives nothing away, so a key is tested with it. */
export const EMPTY_FILE: Indicator = { type: 'md5', value: 'd41d8cd98f00b204e9800998ecf8427e' };
/** A public resolver, for sources that refuse the addresses set aside for documentation. */
export const PUBLIC_ADDRESS: Indicator = { type: 'ipv4', value: '8.8.8.8' };

type Asked = Omit<Question, 'source'>;

/** The question about a host or a hash, without a port. For a URL it is about the host. */
export function aboutValue(indicator: Indicator, ...types: Indicator['type'][]): Asked[] {
  const subject = isHash(indicator) || indicator.type === 'cve' ? indicator : hostOf(indicator);
  const relation = indicator.type === 'url' ? 'host' : 'exact';
  return subject && types.includes(subject.type) ? [{ topic: 'reputation', subject, relation }] : [];
}

/** With the topic `url-scan`, the question is asked only from the page that shows the whole URL. */
export const aboutUrl = (indicator: Indicator, topic: Topic): Asked[] =>
  indicator.type === 'url' ? [{ topic, subject: withoutCredentials(indicator), relation: 'exact' }] : [];

/** A server never sees a URL's fragment, so no source has it. */
export const withoutFragment = ({ type, value }: Indicator): string =>
  type === 'url' ? value.replace(/#.*/s, '') : value;

export const labelsOf = (kind: Label['kind'], ...texts: (string | false | undefined)[]): Label[] =>
  [...new Set(texts.flatMap((text) => text || []))]
    .slice(0, MOST_LABELS)
    .map((text) => ({ text, kind, expired: false }));
