// Writes a hunt in Splunk's SPL, with the fields of the Common Information Model.
import { headingOf, formatList, quoted, type Group, type Hunt, type Language } from './language';

// `search` cannot escape `*`. Backticks start macros and comments, and `$` starts a dashboard token.
const SPECIAL_CHARACTER = /[*`$\p{Cc}]/u;
const NEEDS_ENCODING = /[`$\p{Cc}]/u;

const comment = (text: string): string => `\`\`\` ${text} \`\`\``;

const filterValues = (groups: Group[], isWanted: (value: string) => boolean): Group[] =>
  groups.map((group) => ({ ...group, values: group.values.filter(isWanted) })).filter(({ values }) => values.length);

function anyOf(groups: Group[], term: (value: string) => string): string {
  const conditions = groups.map((group) => {
    const terms = formatList(group.values.map(term), '  ');
    return `${comment(headingOf(group))}\n  ${group.fields.map((field) => `${field} IN (${terms})`).join(' OR ')}`;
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
    fields.map((field) => `in('${field}',${formatList(values.map(exactLiteral), '')})`),
  );
  return `${anyOf(groups, (value) => quoted(`${value.split(SPECIAL_CHARACTER)[0]}*`))}\n| where ${conditions.join(' OR ')}`;
}

function write({ scopes, span, remarks, groups }: Hunt): string {
  const indexes = scopes.map((index) => `index=${quoted(index)}`).join(' OR ');
  // Splunk reads a written date in the user's time zone. Unix time means the same everywhere.
  const time =
    'days' in span ? `earliest=-${span.days}d latest=now` : `earliest=${+span.start / 1000} latest=${+span.end / 1000}`;
  const start = `${scopes.length > 1 ? `(${indexes})` : indexes} ${time}`;
  const plain = filterValues(groups, (value) => !SPECIAL_CHARACTER.test(value));
  const special = filterValues(groups, (value) => SPECIAL_CHARACTER.test(value));
  const searches = [plain.length && anyOf(plain, quoted), special.length && specialCharacterSearch(special)].filter(
    Boolean,
  );
  // A comment cannot come before a generating command, so the remarks come second.
  const comments = remarks.map(comment);
  if (searches.length === 1) return [start, ...comments, ...searches].join('\n');
  return ['| multisearch', ...comments, ...searches.map((search) => `[search ${start} ${search}]`)].join('\n');
}

export const splunk: Language = {
  name: 'Splunk SPL',
  defaults: {
    scope: '*',
    ip: 'src, dest, src_ip, dest_ip',
    domain: 'query, url_domain, dest',
    url: 'url',
    md5: 'file_hash, process_hash',
    sha1: 'file_hash, process_hash',
    sha256: 'file_hash, process_hash',
    cve: 'cve',
  },
  scope: { noun: 'index', form: /^[\w*-]+$/, hint: 'Give the name alone, such as main or proxy*.' },
  field: {
    form: /^(?!(?:and|or|not|in)$)[a-z_][\w.:{}-]*$/i,
    hint: 'Start with a letter, and use letters, digits and _ . : - { }.',
  },
  write,
};
