// One malicious value per line, for a firewall or a proxy. No option lets an internal value or a shared host in, because
// blocking one would cut the users off.
import type { Own } from '@/lib/intel/addresses';
import { guard } from '@/lib/intel/guard';
import { hiddenBy, hostOf } from '@/lib/intel/indicator';
import { secretsIn } from '@/lib/intel/url-secrets';
import { counted } from '@/lib/intel/counted';
import type { Line } from '../line';
import { sharesHost } from './selection';

export type BlockList = { text: string; count: number; leftOut: string };

/** A phishing link often holds its victim's address or an internal host. */
const namesInternalValue = (url: string, own: Own): boolean => secretsIn(url, own).some(({ kind }) => kind !== 'token');

export function blockListOf(lines: readonly Line[], own: Own): BlockList {
  const values = new Set<string>();
  const skipped = { 'not malicious': 0, internal: 0, 'on a shared host': 0, 'with no address to block': 0 };
  for (const line of lines) {
    const { indicator, headline, hostVerdict } = line;
    const host = hostOf(indicator);
    // A URL stands for itself only while its host is not malicious too.
    const isWholeUrl = indicator.type === 'url' && hostVerdict !== 'malicious';
    if (headline.state !== 'malicious') skipped['not malicious']++;
    else if (!host) skipped['with no address to block']++;
    else if (guard(host, own) || (isWholeUrl && namesInternalValue(indicator.value, own))) skipped.internal++;
    else if (sharesHost(line) || hiddenBy(indicator)) skipped['on a shared host']++;
    else values.add(isWholeUrl ? indicator.value.split('#')[0]! : host.value);
  }
  const reasons = Object.entries(skipped).flatMap(([reason, count]) =>
    count ? `${counted(count, 'row')} ${reason}` : [],
  );
  return {
    text: [...values].map((value) => `${value}\n`).join(''),
    count: values.size,
    leftOut: reasons.length ? `Left out: ${reasons.join(', ')}.` : '',
  };
}
