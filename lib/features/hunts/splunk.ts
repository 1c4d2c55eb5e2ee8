// Writes a hunt in Splunk's SPL, with the fields of the Common Information Model.
import { headingOf, formatList, quoted, valueCount, type Group, type Hunt, type Language } from './language';
import { hostInUrlPatterns, patternsOf, spellingsOf, type Pattern } from './patterns';

/** Splunk states no limit. This one is our own, because a search with many more wildcards is slow to start. */
const MAX_VALUES = 1000;

// `search` cannot escape `*`. Backticks start macros and comments, and `$` starts a dashboard token.
const SPECIAL_CHARACTER = /[*`$\p{Cc}]/u;
const NEEDS_ENCODING = /[`$\p{Cc}]/u;

const comment = (text: string): string => `\`\`\` ${text} \`\`\``;

const filterValues = (groups: Group[], isWanted: (value: string) => boolean): Group[] =>
  groups.map((group) => ({ ...group, values: group.values.filter(isWanted) })).filter(({ values }) => values.length);

const term = ({ text, before, after }: Pattern): string => quoted(`${before ? '*' : ''}${text}${after ? '*' : ''}`);

/** `search` ignores case, and matches a field that has several values if any of them matches. */
function anyOf(groups: Group[], patterns: typeof patternsOf): string {
  const conditions = groups.map((group) => {
    const isIn = (fields: string[], patternsFor: (value: string) => Pattern[]) => {
      const terms = formatList(
        group.values.map((value) => patternsFor(value).map(term).join(', ')),
        '  ',
      );
      return fields.map((field) => `${field} IN (${terms})`);
    };
    const lists = [
      ...isIn(group.fields, (value) => patterns(group, value)),
      ...isIn(group.urlFields, hostInUrlPatterns),
    ];
    return `${comment(headingOf(group))}\n  ${lists.join(' OR ')}`;
  });
  return `(\n  ${conditions.join('\n  OR ')}\n)`;
}

const exactLiteral = (value: string): string =>
  NEEDS_ENCODING.test(value)
    ? `urldecode(${quoted(value.replace(/[%+`$\p{Cc}]/gu, encodeURIComponent))})`
    : quoted(value);

/**
 * Searches for the text before the special character, and then compares the full value in `where`, which has no
 * wildcards.
 */
function specialCharacterSearch(groups: Group[]): string {
  const conditions = groups.flatMap(({ fields, values }) =>
    fields.map((field) => `in('${field}',${formatList(values.flatMap(spellingsOf).map(exactLiteral), '')})`),
  );
  const starts = (_: unknown, url: string) =>
    spellingsOf(url).map((each) => ({ text: each.split(SPECIAL_CHARACTER)[0]!, after: true }));
  return `${anyOf(groups, starts)}\n| where ${conditions.join(' OR ')}`;
}

function write({ scopes, span, remarks, groups }: Hunt): string {
  const indexes = scopes.map((index) => `index=${quoted(index)}`).join(' OR ');
  // Splunk reads a written date in the user's time zone. Unix time means the same everywhere.
  const time =
    'days' in span ? `earliest=-${span.days}d latest=now` : `earliest=${+span.start / 1000} latest=${+span.end / 1000}`;
  const start = `${scopes.length > 1 ? `(${indexes})` : indexes} ${time}`;
  const plain = filterValues(groups, (value) => !SPECIAL_CHARACTER.test(value));
  const special = filterValues(groups, (value) => SPECIAL_CHARACTER.test(value));
  const searches = [plain.length && anyOf(plain, patternsOf), special.length && specialCharacterSearch(special)].filter(
    Boolean,
  );
  // A comment cannot come before a generating command, so the remarks come second.
  const comments = [...remarks, `Searches the indexes ${scopes.join(', ')}.`].map(comment);
  if (searches.length === 1) return [start, ...comments, ...searches].join('\n');
  return ['| multisearch', ...comments, ...searches.map((search) => `[search ${start} ${search}]`)].join('\n');
}

export const splunk: Language = {
  name: 'Splunk SPL',
  fileEnding: 'spl',
  defaults: {
    scope: '*',
    ip: 'src, dest, src_ip, dest_ip, answer',
    domain: 'query, url_domain, dest',
    url: 'url',
    md5: 'file_hash, process_hash, Hashes',
    sha1: 'file_hash, process_hash, Hashes',
    sha256: 'file_hash, process_hash, Hashes',
    cve: 'cve',
  },
  scope: { noun: 'index', form: /^[\w*-]+$/, hint: 'Give the name alone, such as main or proxy*.' },
  field: {
    form: /^(?!(?:and|or|not|in)$)[a-z_][\w.:{}-]*$/i,
    hint: 'Start with a letter, and use letters, digits and _ . : - { }.',
  },
  write,
  load: (hunt) => valueCount(hunt) / MAX_VALUES,
};
