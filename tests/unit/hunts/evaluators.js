// For each language, whether a hunt matches a log row. They know only the operators that hunts use, as each vendor's
// documentation describes them, and they ignore the time range.
import { parseAllDocuments } from 'yaml';
import { evaluate, fail, unquote } from './expressions.js';

const STRING = '"(?:[^"\\\\\\r\\n]|\\\\.)*"';
const valuesOf = (row, field) => [row[field] ?? []].flat();
const withoutComments = (query) => query.replace(/^ *\/\/.*\n|(?<=^ *OR) \/\/.*$/gm, '');

function wildcard(pattern, text) {
  const parts = pattern.map((part) =>
    part.replace(/[^\w]/g, (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, '0')}`),
  );
  return new RegExp(`^${parts.join('.*')}$`, 'is').test(text);
}

function kql(query, { table, ...row }) {
  const [, definitions, tables, condition] = /^([^]*?)^union \S+ \S+ (.*)\n\| where [^|]*\n\| where ([^]*)$/m.exec(
    withoutComments(query),
  );
  const known = {
    dynamic: (list) => list,
    tostring: String,
    tolower: (text) => text.toLowerCase(),
    split: (text, separator) => text.split(separator),
    extract: (pattern, group, text) => new RegExp(pattern).exec(text)?.[group] ?? '',
    column_ifexists: (name, otherwise) => row[name] ?? otherwise,
  };
  const names = (name) => known[name] ?? fail(name);
  for (const statement of definitions.split(/;\n(?=let |$)/).filter(Boolean)) {
    const [, name, body, value] = /^let (\w+) = (?:\(text: string\) \{([^]*)\}|([^]*))$/.exec(statement);
    known[name] = body
      ? (text) => evaluate(body, (each) => (each === 'text' ? text : names(each)))
      : evaluate(value, names);
  }
  return evaluate(condition, names) && (!table || tables.split(', ').includes(table));
}

const unlessNull =
  (work) =>
  (value, ...more) =>
    value === null ? null : work(value, ...more);
const ESQL = {
  TO_STRING: (value) => value,
  TO_LOWER: (text) => text.toLowerCase(),
  MV_CONCAT: unlessNull((value, separator) => [value].flat().join(separator)),
  MV_DEDUPE: (values) => [...new Set(values)],
  COALESCE: (value, otherwise) => value ?? otherwise,
  CONCAT: (...texts) => texts.join(''),
  SPLIT: (text, separator) => text.split(separator),
  REPLACE: (text, pattern, replacement) => text.replace(new RegExp(pattern, 'g'), replacement),
};

function elastic(query, row) {
  let rows = [row];
  for (const command of withoutComments(query).split('\n| ').slice(2, -2)) {
    const [, verb, name, rest] = /^(\w+)\s+(?:(\w+) = )?([^]*)$/.exec(command);
    const run = (each) => evaluate(rest, (field) => ESQL[field] ?? each[field] ?? null);
    if (verb === 'WHERE') rows = rows.filter(run);
    else if (verb === 'EVAL') rows = rows.map((each) => ({ ...each, [name]: run(each) }));
    else if (verb === 'MV_EXPAND')
      rows = rows.flatMap((each) => each[rest].map((value) => ({ ...each, [rest]: value })));
    else fail(verb);
  }
  return rows.length > 0;
}

/** Replaces each `field<operator>(terms)` by whether it holds, which leaves only `or`, `and` and brackets. */
function holds(code, clause, test) {
  const rest = code.replace(clause, (_, field, terms) => (test(field, terms) ? '1' : '0'));
  return Boolean(evaluate(rest, fail));
}

function splunk(query, row) {
  // Comments go first, even inside quotes, which is the less forgiving reading.
  const code = query.replace(/```[^]*?```/g, '');
  if (/[`$]/.test(code)) fail('a macro or a token');
  const searches = code.startsWith('| multisearch')
    ? code
        .split('\n[search ')
        .slice(1)
        .map((each) => each.trim().slice(0, -1))
    : [code];
  return searches.some((search) => {
    const [terms, where] = search.replace(/^index=\S+ earliest=\S+ latest=\S+/, '').split('\n| where ');
    const isFound = holds(terms, new RegExp(`(\\w+) IN \\(((?:\\s*${STRING},?)+)\\s*\\)`, 'g'), (field, list) =>
      list
        .match(new RegExp(STRING, 'g'))
        .some((term) => valuesOf(row, field).some((value) => wildcard(unquote(term).split('*'), value))),
    );
    const functions = { in: (value, ...list) => list.includes(value), urldecode: decodeURIComponent };
    return isFound && (!where || evaluate(where, (name) => functions[name] ?? row[name.slice(1, -1)]));
  });
}

const LUCENE_TERM = /"(?:[^"\\]|\\[^])*"|\/(?:[^/\\]|\\[^])*\/|(?:[\p{L}\p{N}_.@]|\\[^])+\*/gu;
export const luceneTerms = (query) => query.slice(query.indexOf('\nAND (')).match(LUCENE_TERM);

function lucene(query, row) {
  const [, clauses] = /^NOT _id:"[^"\n]*"\nAND @timestamp:.*\nAND (\([^]*)$/.exec(query);
  const plain = (text) => text.replace(/\\([^])/g, '$1');
  function matches(term, value) {
    if (term.startsWith('/')) return new RegExp(`^(?:${term.slice(1, -1)})$`).test(value);
    return term.startsWith('"') ? plain(term.slice(1, -1)) === value : value.startsWith(plain(term.slice(0, -1)));
  }
  return holds(clauses, new RegExp(`([\\w.]+):\\(((?:(?:${LUCENE_TERM.source})(?: OR )?)+)\\)`, 'gu'), (field, terms) =>
    terms.match(LUCENE_TERM).some((term) => valuesOf(row, field).some((value) => matches(term, value))),
  );
}

export const sigmaRules = (query) =>
  parseAllDocuments(query).map((each) => (each.errors.length ? fail(each.errors[0]) : each.toJS()));

function sigma(query, { category, ...row }) {
  function matches([key, values]) {
    const [field, modifier] = key.split('|');
    const around = (text) =>
      ({ undefined: [text], contains: ['', text, ''], startswith: [text, ''], endswith: ['', text] })[modifier];
    const literal = (value) =>
      value.replace(/\\([\\*?])|[*?]/g, (sign, escaped) => escaped ?? fail(`the wildcard ${sign}`));
    return values.some((value) => valuesOf(row, field).some((text) => wildcard(around(literal(value)), text)));
  }
  return sigmaRules(query).some(
    ({ logsource, detection }) =>
      (!category || logsource.category === category) &&
      detection.selection.some((fields) => Object.entries(fields).every(matches)),
  );
}

export const EVALUATORS = { splunk, kql, elastic, lucene, sigma };
