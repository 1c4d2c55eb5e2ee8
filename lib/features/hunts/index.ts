// Builds a hunt: a query that searches logs for a list's values. This file validates the options, groups the values and
// splits a hunt that is too large. Each language's file writes the query.
import { utcMinute } from '@/lib/features/lists/export/prose';
import type { Keep } from '@/lib/features/lists/export/selection';
import type { Line } from '@/lib/features/lists/line';
import type { HuntLanguage } from '@/lib/platform/settings/pivot-templates';
import { elastic } from './elastic';
import { kql } from './kql';
import {
  KIND_LABELS,
  type Group,
  type Hunt,
  type HuntFields,
  type HuntKind,
  type Language,
  type NameRule,
} from './language';
import { lucene } from './lucene';
import { resolveRange, type HuntRange } from './range';
import { sigma } from './sigma';
import { splunk } from './splunk';
import { targetsOf, type Targets } from './targets';

export const LANGUAGES: Record<HuntLanguage, Language> = { splunk, kql, elastic, lucene, sigma };

/** Parts are made a little smaller than the limit, because values differ in length. */
const MARGIN = 1.02;

type HuntOptions = {
  language: HuntLanguage;
  /** The fields that the user has changed. */
  fields?: Partial<HuntFields>;
  range: HuntRange;
  keep: Keep;
  name: string;
  now: number;
};

function namesIn(written: string, { form, hint }: NameRule, what: string): string[] {
  const names = [...new Set(written.split(',').flatMap((name) => name.trim() || []))];
  if (!names.length) throw new Error(`Name at least one ${what}.`);
  const refused = names.find((name) => !form.test(name));
  if (refused) throw new Error(`“${refused}” cannot be the ${what}. ${hint}`);
  return names;
}

/** Keeps only characters that cannot end a comment or start a macro in any of the languages. */
const plainName = (name: string): string =>
  name
    .slice(0, 120)
    .replace(/[^\p{L}\p{M}\p{N}_.,:#-]+/gu, ' ')
    .trim() || 'Indicators';

/** The names in one of the hunt's fields. Throws if one cannot be used. */
export function namesOf(language: HuntLanguage, kind: keyof HuntFields, written: string): string[] {
  const { scope, field } = LANGUAGES[language];
  return kind === 'scope'
    ? namesIn(written, scope, scope.noun)
    : namesIn(written, field, `field for ${KIND_LABELS[kind]}`);
}

function groupsOf(
  { values, listed, hasAddressFromUrl }: Targets,
  key: HuntLanguage,
  changed: Partial<HuntFields>,
): Group[] {
  const { defaults, needsKnownFields } = LANGUAGES[key];
  const fields = { ...defaults, ...changed };
  const isChanged = (kind: keyof HuntFields) => fields[kind] !== defaults[kind];
  // A user who has renamed the fields for what was listed may have no index with the default fields for the rest.
  const hasOwnSchema = needsKnownFields && [...listed].some(isChanged);
  const fieldsFor = (kind: HuntKind) =>
    listed.has(kind) || (fields[kind].trim() && (isChanged(kind) || !hasOwnSchema))
      ? namesOf(key, kind, fields[kind])
      : [];
  return (Object.keys(KIND_LABELS) as HuntKind[])
    .filter((kind) => values.has(kind))
    .map((kind) => ({
      kind,
      fields: fieldsFor(kind),
      urlFields: kind === 'domain' || (kind === 'ip' && hasAddressFromUrl) ? fieldsFor('url') : [],
      values: [...values.get(kind)!],
    }));
}

function split(hunt: Hunt, language: Language): Hunt[] {
  const load = language.load(hunt, language.write(hunt));
  if (load <= 1) return [hunt];
  const all = hunt.groups.flatMap((group) => group.values.map((value) => ({ group, value })));
  if (all.length === 1)
    throw new Error(
      `A value is too long for ${language.name}, or there are too many fields: ${all[0]!.value.slice(0, 60)}`,
    );
  const size = Math.ceil(all.length / Math.ceil(load * MARGIN));
  return Array.from({ length: Math.ceil(all.length / size) }, (_, at) => {
    const part = Map.groupBy(all.slice(at * size, (at + 1) * size), ({ group }) => group);
    const groups = [...part].map(([group, items]) => ({ ...group, values: items.map(({ value }) => value) }));
    return split({ ...hunt, groups }, language);
  }).flat();
}

/** The query, in as many parts as its tool needs. Throws an `Error` whose message is meant for the user. */
export function huntOf(lines: readonly Line[], { fields = {}, range, keep, now, ...options }: HuntOptions): string[] {
  const language = LANGUAGES[options.language];
  const targets = targetsOf(lines, keep);
  if (!targets.values.size)
    throw new Error(`There is nothing to hunt for.${lines.length ? ` ${targets.remarks[0]}` : ''}`);

  const groups = groupsOf(targets, options.language, fields);
  const scopes = namesOf(options.language, 'scope', fields.scope ?? language.defaults.scope);
  const span = resolveRange(range);
  const name = plainName(options.name);
  const remarks = [`Written ${utcMinute(now)}, for ${span.words}.`, ...targets.remarks];
  const parts = split({ name, now, remarks, scopes, span, groups }, language);
  return parts.map((part, at) => {
    const title = parts.length > 1 ? `${name}, part ${at + 1} of ${parts.length}` : name;
    return `${language.write({ ...part, name: title, remarks: [`IOC Loupe hunt: ${title}`, ...remarks] })}\n`;
  });
}
