// A STIX 2.1 bundle: who made it, a report that names the list and says what was left out, and one object a line.
import type { Line } from '../line';
import { formatIndicator } from '@/lib/finder';
import type { Headline } from '@/lib/intel/findings';
import { jsonWithRows } from './json-rows';
import { oneLine, utcMinute, visible } from './prose';
import { actionable, leftOutWords, uncheckedWords, type Keep } from './selection';
import { patternOf } from './stix-pattern';

/** A platform may block on `malicious-activity` and allow on `benign`, so each needs a verdict on the value itself. */
function indicatorType({ state, tone, ofHost, ofParent }: Headline): string {
  if (state === 'malicious' && !ofHost && !ofParent) return 'malicious-activity';
  if (state === 'malicious' || state === 'suspicious') return 'anomalous-activity';
  return tone === 'benign' ? 'benign' : 'unknown';
}

function descriptionOf({ verdict, headline, reason, checkedAt, note }: Line): string {
  const parts = [
    `Verdict: ${verdict}`,
    headline.ofParent && 'The verdict is that of a parent domain. This value itself is not listed.',
    headline.ofHost && 'The verdict is that of the host. The URL itself was not found to be a threat.',
    reason && `Reason: ${reason}`,
    `Time of check: ${checkedAt === undefined ? 'Not checked' : utcMinute(checkedAt)}`,
    note && `Note: ${note}`,
  ];
  return visible(parts.filter(Boolean).join('\n'));
}

export function stixOf(lines: readonly Line[], { name, now, keep }: { name: string; now: number; keep: Keep }): string {
  const time = new Date(now).toISOString();
  const idOf = (type: string) => `${type}--${crypto.randomUUID()}`;
  const maker = idOf('identity');
  const objectOf = (type: string, properties: object) => ({
    type,
    spec_version: '2.1',
    id: idOf(type),
    created_by_ref: maker,
    created: time,
    modified: time,
    ...properties,
  });

  function objectOfLine(line: Line) {
    const { type, value, port } = line.indicator;
    const title = formatIndicator(line.indicator);
    const description = descriptionOf(line);
    // STIX forbids an empty list.
    const labels = line.labels.length ? line.labels.map(oneLine) : undefined;
    if (type === 'cve') {
      const external_references = [{ source_name: 'cve', external_id: value }];
      return objectOf('vulnerability', { name: title, description, labels, external_references });
    }
    return objectOf('indicator', {
      name: title,
      description,
      labels,
      indicator_types: [indicatorType(line.headline)],
      pattern: patternOf({ type, value, port }, line.headline.qualifier === 'inbound-only' ? 'src' : 'dst'),
      pattern_type: 'stix',
      pattern_version: '2.1',
      valid_from: time,
    });
  }

  const selection = actionable(lines, keep);
  const objects = selection.kept.map(objectOfLine);
  const unchecked = selection.kept.filter(({ checkedAt }) => checkedAt === undefined).length;
  const identity = objectOf('identity', { id: maker, name: 'IOC Loupe', identity_class: 'system' });
  const report = objectOf('report', {
    name: oneLine(name) || 'Indicators',
    description: `${leftOutWords(selection)} ${uncheckedWords(unchecked, objects.length)}`,
    report_types: ['indicator'],
    published: time,
    // A report has to refer to something.
    object_refs: objects.length ? objects.map(({ id }) => id) : [maker],
  });
  return jsonWithRows({ type: 'bundle', id: idOf('bundle') }, 'objects', [identity, report, ...objects]);
}
