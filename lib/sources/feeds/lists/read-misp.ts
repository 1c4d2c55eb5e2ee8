// Reads MISP's events and warning lists.
import type { Judgement } from '../contents';
import { isRecord, listOf, MAX_NAME_LENGTH, textOf, textsOf, type StixObject as Item } from '../package/properties';
import { entriesOf, type Reading } from './entries';

const MOST_TAGS = 6;

/** For each type of attribute that holds an indicator, the halves of `a|b` that are one. */
const VALUE_PARTS: [type: RegExp, values: (halves: string[]) => string[]][] = [
  [/^(?:ip-src|ip-dst|domain|hostname|url|md5|sha1|sha256|vulnerability)$/, (halves) => [halves.join('|')]],
  [/^(?:ip-src|ip-dst|hostname)\|port$/, ([host = '', port]) => [`${host.includes(':') ? `[${host}]` : host}:${port}`]],
  [/^domain\|ip$/, (halves) => halves],
  [/^(?:filename\|(?:md5|sha1|sha256)|malware-sample)$/, (halves) => halves.slice(-1)],
];

const recordsIn = (value: unknown): Item[] => listOf(value).filter(isRecord);
const isSet = (flag: unknown) => flag === true || String(flag) === '1';

function judgementOf(attribute: Item, event: Item): Partial<Judgement> {
  const isRated = ['1', '2', '3'].includes(String(event.threat_level_id));
  const tags = [...recordsIn(attribute.Tag), ...recordsIn(event.Tag)].map(({ name }) => name);
  return {
    verdict: isSet(attribute.to_ids) ? (isRated ? 'malicious' : 'suspicious') : 'unknown',
    labels: textsOf(tags, MOST_TAGS, MAX_NAME_LENGTH).map((tag) => /="(.+)"$/.exec(tag)?.[1] ?? tag),
    title: textOf(event.info, MAX_NAME_LENGTH),
    date: Number(attribute.timestamp ?? event.timestamp) * 1000 || undefined,
  };
}

function* entriesOfEvents(events: Item[]): Reading['entries'] {
  for (const event of events) {
    const holders = [event, ...recordsIn(event.Object).filter(({ deleted }) => !isSet(deleted))];
    for (const attribute of holders.flatMap((holder) => recordsIn(holder.Attribute))) {
      const [, valuesIn] = VALUE_PARTS.find(([type]) => type.test(String(attribute.type))) ?? [];
      if (!valuesIn || isSet(attribute.deleted)) continue;
      // In a search's reply, each attribute brings its own event.
      const judgement = judgementOf(attribute, isRecord(attribute.Event) ? attribute.Event : event);
      for (const value of valuesIn(String(attribute.value).split('|'))) yield* entriesOf(value, judgement);
    }
  }
}

/** One event, several, or the reply to a search for events or attributes. */
export function readMispEvents(json: unknown): Reading | undefined {
  const events = recordsIn(isRecord(json) && 'response' in json ? json.response : json)
    .map((each) => (isRecord(each.Event) ? each.Event : each))
    .filter((each) => Array.isArray(each.Attribute) || Array.isArray(each.Object));
  return events.length ? { carries: 'mixed', entries: entriesOfEvents(events) } : undefined;
}

export function readWarningList(json: unknown): Reading | undefined {
  if (
    !isRecord(json) ||
    !Array.isArray(json.list) ||
    typeof json.name !== 'string' ||
    !('version' in json || 'type' in json)
  )
    return undefined;
  const { list, type = 'string' } = json;
  function* entries(): Reading['entries'] {
    for (const value of list) yield* type === 'regex' ? (['patterns'] as const) : entriesOf(value);
  }
  const isExactOnly = type === 'string' && !list.some((value) => String(value).startsWith('.'));
  return { title: textOf(json.name, MAX_NAME_LENGTH), carries: 'context', isExactOnly, entries: entries() };
}
