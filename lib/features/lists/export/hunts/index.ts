// Builds a hunt: a query that searches logs for a list's values. This file validates the options and groups the values.
// Each language's file writes the query.
import type { Line } from '@/lib/features/lists/line';
import { utcMinute } from '../prose';
import { actionable, leftOutWords, uncheckedWords, type Keep } from '../selection';
import { elastic } from './elastic';
import { kql } from './kql';
import { KIND_LABELS, type HuntFields, type HuntKind, type Language, type NameRule } from './language';
import { resolveRange, type HuntRange } from './range';
import { sigma } from './sigma';
import { splunk } from './splunk';

export type { HuntKind };

export const HUNT_LANGUAGES = ['splunk', 'kql', 'elastic', 'sigma'] as const;
export type HuntLanguage = (typeof HUNT_LANGUAGES)[number];

const LANGUAGES: Record<HuntLanguage, Language> = { splunk, kql, elastic, sigma };

const perLanguage = <Value>(pick: (language: Language) => Value) =>
  Object.fromEntries(HUNT_LANGUAGES.map((key) => [key, pick(LANGUAGES[key])])) as Record<HuntLanguage, Value>;

export const HUNT_NAMES = perLanguage(({ name }) => name);
export const DEFAULT_FIELDS = perLanguage(({ defaults }) => defaults);

type HuntOptions = {
  language: HuntLanguage;
  fields: HuntFields;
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

/** Throws an `Error` whose message is meant for the user. */
export function huntOf(lines: readonly Line[], { fields, range, keep, now, ...options }: HuntOptions): string {
  const language = LANGUAGES[options.language];
  const selection = actionable(lines, keep);
  if (!selection.kept.length) {
    throw new Error(`There is nothing to hunt for.${lines.length ? ` ${leftOutWords(selection)}` : ''}`);
  }

  const byKind = new Map<HuntKind, Set<string>>();
  const checked = new Set<string>();
  for (const { indicator, checkedAt } of selection.kept) {
    const kind = indicator.type === 'ipv4' || indicator.type === 'ipv6' ? 'ip' : indicator.type;
    byKind.set(kind, (byKind.get(kind) ?? new Set<string>()).add(indicator.value));
    if (checkedAt !== undefined) checked.add(indicator.value);
  }
  const groups = (Object.keys(KIND_LABELS) as HuntKind[])
    .filter((kind) => byKind.has(kind))
    .map((kind) => ({
      kind,
      fields: namesIn(fields[kind], language.field, `field for ${KIND_LABELS[kind]}`),
      values: [...byKind.get(kind)!],
    }));

  const scopes = namesIn(fields.scope, language.scope, language.scope.noun);
  const span = resolveRange(range);
  const name = plainName(options.name);
  const total = groups.reduce((sum, { values }) => sum + values.length, 0);
  const remarks = [
    `IOC Loupe hunt: ${name}`,
    `Written ${utcMinute(now)}, for ${span.words}.`,
    leftOutWords(selection),
    uncheckedWords(total - checked.size, total),
  ];
  return `${language.write({ name, now, remarks, scopes, span, groups })}\n`;
}
