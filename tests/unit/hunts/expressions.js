// Evaluates the expressions that hunts use in KQL, ES|QL and Splunk's `where`. It throws on anything else, so text that
// leaks out of a string or a comment fails a test.
const TOKEN = /\s*("(?:[^"\\\r\n]|\\.)*"|'[^']*'|`[^`]*`|in~|[\w@.]+|\S)/gy;
const ESCAPES = { t: '\t', n: '\n', r: '\r', '"': '"', '\\': '\\' };

export function fail(what) {
  throw new Error(`The evaluator does not know: ${what}`);
}

export const unquote = (literal) => literal.slice(1, -1).replace(/\\(.)/g, (_, sign) => ESCAPES[sign] ?? fail(literal));

const lower = (text) => String(text).toLowerCase();
const literally = (text) => text.replace(/[^\w]/g, (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, '0')}`);
const hasTerm = (text, term) => new RegExp(`(?<![a-z\\d])${literally(term)}(?![a-z\\d])`, 'i').test(text);

/** `names` gives the value or the function that a name stands for. */
export function evaluate(source, names) {
  const tokens = [...source.matchAll(TOKEN)].map(([, token]) => token);
  let at = 0;
  const take = (token) => lower(tokens[at]) === token && ++at;
  function list(end) {
    const items = [];
    while (!take(end)) {
      items.push(either());
      take(',');
    }
    return items;
  }
  function operand() {
    const token = tokens[at++] ?? fail('the end of the query');
    if (token === '(') return list(')')[0];
    if (token === '[') return list(']');
    if (token.startsWith('"')) return unquote(token);
    if (/^\d+$/.test(token)) return Number(token);
    if (!/^[\w@'`]/.test(token)) fail(token);
    const value = take('(') ? names(token)(...list(')')) : names(token);
    return take('[') ? value[list(']')[0]] : value;
  }
  function comparison() {
    const left = operand();
    const values = () => (take('(') ? list(')').flat() : fail(tokens[at]));
    // In ES|QL, `IN` is not true of a field with several values.
    if (take('in')) return values().includes(left);
    if (take('in~')) return values().map(lower).includes(lower(left));
    if (take('has_any'))
      return values()
        .slice(0, 10_000)
        .some((term) => hasTerm(left, term));
    if (take('is')) return take('not') && take('null') ? left !== null : fail('IS');
    return left;
  }
  function joinedBy(word, next, combine) {
    const parts = [next()];
    while (take(word)) parts.push(next());
    return parts.length > 1 ? parts[combine](Boolean) : parts[0];
  }
  const either = () => joinedBy('or', () => joinedBy('and', comparison, 'every'), 'some');
  const result = either();
  return at === tokens.length ? result : fail(tokens[at]);
}
