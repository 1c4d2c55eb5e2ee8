// An event for MISP's "Import from… MISP standard". It stays unpublished and inside the importing organisation.
import type { Line } from '../line';
import { isAddress, isHash } from '@/lib/intel/indicator';
import { oneLine } from './prose';
import { actionable, sharesHost, type Keep } from './selection';
import { findingsWords, isoDay } from './statement-words';

function typeOf({ indicator, headline }: Line): string {
  const { type, port } = indicator;
  const address = headline.qualifier === 'inbound-only' ? 'ip-src' : 'ip-dst';
  if (isAddress(indicator)) return port === undefined ? address : `${address}|port`;
  if (type === 'domain') return port === undefined ? 'domain' : 'hostname|port';
  return type === 'cve' ? 'vulnerability' : type;
}

function attributeOf(line: Line, timestamp: string) {
  const { indicator, headline, verdict, note } = line;
  const isThreatItself = headline.state === 'malicious' && !headline.ofHost && !headline.ofParent;
  return {
    uuid: crypto.randomUUID(),
    type: typeOf(line),
    category: isHash(indicator)
      ? 'Payload delivery'
      : indicator.type === 'cve'
        ? 'External analysis'
        : 'Network activity',
    value: indicator.port === undefined ? indicator.value : `${indicator.value}|${indicator.port}`,
    // Sensors alert on, and may block, what has this flag.
    to_ids: isThreatItself && !line.isInternal && (indicator.type === 'url' || !sharesHost(line)),
    comment: oneLine([verdict, findingsWords(line), note && `Note: ${note}`].filter(Boolean).join('. ')),
    distribution: '5',
    timestamp,
  };
}

export function mispOf(lines: readonly Line[], { name, now, keep }: { name: string; now: number; keep: Keep }): string {
  const timestamp = String(Math.floor(now / 1000));
  const Event = {
    uuid: crypto.randomUUID(),
    info: oneLine(name) || 'Indicators',
    date: isoDay(now),
    timestamp,
    // MISP's codes for "Undefined", "Initial" and "Your organisation only". An attribute's 5 is "Inherit event".
    threat_level_id: '4',
    analysis: '0',
    distribution: '0',
    published: false,
    Attribute: actionable(lines, keep).kept.map((line) => attributeOf(line, timestamp)),
  };
  return `${JSON.stringify({ Event }, undefined, 2)}\n`;
}
