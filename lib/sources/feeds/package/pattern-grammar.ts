// Parses a STIX pattern into alternatives. Each alternative is a list of conditions that must all be true.

/**
 * A test of a path. Only a test for equality has a `value`. A negated group or a sequence has no one path, and is
 * `undefined`.
 */
export type Condition = { path: string; value?: string } | undefined;
export type Alternatives = Condition[][];

const MAX_PATTERN_LENGTH = 100_000;
const MAX_CONDITIONS = 10_000;
const MAX_DEPTH = 30;
const PATH = String.raw`[\w-]+:(?:[\w.-]|(?<=\.)(?:'[^']*'|"[^"]*")|\[(?:\*|\d+|'[^']*')\])+`;
const TOKEN = new RegExp(String.raw`\s*(${PATH}|[thb]?'(?:[^'\\]|\\.)*'|[\w.+-]+|[!<>=]+|\S)`, 'gsy');
// A fast path that matches nearly every pattern in a feed.
const ONE_VALUE = /^\[([\w-]+:[\w.'-]+) = '([^'\\]*)'\]$/;
const OPERATOR = /^(?:==?|!=|<>|[<>]=?|IN|LIKE|MATCHES|ISSUBSET|ISSUPERSET)$/;
const QUALIFIERS = [
  ['WITHIN', 'SECONDS'],
  ['REPEATS', 'TIMES'],
] as const;

function check(isValid: boolean): void {
  if (!isValid) throw new SyntaxError('Not a STIX pattern');
}

function combineWithAnd(left: Alternatives, right: Alternatives): Alternatives {
  check(left.flat().length * right.length + right.flat().length * left.length <= MAX_CONDITIONS);
  return left.flatMap((first) => right.map((second) => [...first, ...second]));
}

function parse(tokens: string[]): Alternatives {
  let at = 0;
  const take = (word: string) => tokens[at]?.toUpperCase() === word && ++at > 0;

  function literal(): string {
    const token = tokens[at++] ?? '';
    const [, quoted] = /^[thb]?'(.*)'$/s.exec(token) ?? [];
    check(quoted !== undefined || /^(?:[+-]?[\d.]+|true|false)$/i.test(token));
    return quoted?.replace(/\\(['\\])/g, '$1') ?? token;
  }

  function literals(): string[] {
    check(take('('));
    const values = [literal()];
    while (take(',')) values.push(literal());
    check(take(')'));
    return values;
  }

  function comparison(): Alternatives {
    const isExistence = take('EXISTS');
    const path = tokens[at++] ?? '';
    check(/^[\w-]+:/.test(path));
    if (isExistence) return [[{ path }]];
    const isNegated = take('NOT');
    const operator = tokens[at++]?.toUpperCase() ?? '';
    check(OPERATOR.test(operator));
    const values = operator === 'IN' ? literals() : [literal()];
    // ISSUBSET with a single address means that address. A wider range is dropped later, in values.ts.
    const namesValue = !isNegated && ['=', '==', 'IN', 'ISSUBSET'].includes(operator);
    return namesValue ? values.map((value) => [{ path, value }]) : [[{ path }]];
  }

  /** Qualifiers are skipped, because they only say when and how often a value is seen. */
  function qualifier(): boolean {
    if (take('START') || take('STOP')) return literal() !== '';
    const words = QUALIFIERS.find(([opening]) => take(opening));
    if (words) check(literal() !== '' && take(words[1]));
    return words !== undefined;
  }

  function term(depth: number): Alternatives {
    check(depth < MAX_DEPTH);
    if (take('NOT')) return term(depth + 1) && [[undefined]];
    const closer = (take('(') && ')') || (take('[') && ']');
    if (!closer) return comparison();
    const inner = sequence(depth + 1);
    check(take(closer));
    while (qualifier());
    return inner;
  }

  function allOf(depth: number): Alternatives {
    let all = term(depth);
    while (take('AND')) all = combineWithAnd(all, term(depth));
    return all;
  }

  function anyOf(depth: number): Alternatives {
    const any = [allOf(depth)];
    while (take('OR')) any.push(allOf(depth));
    const alternatives = any.flat();
    check(alternatives.length <= MAX_CONDITIONS);
    return alternatives;
  }

  /** A FOLLOWEDBY sequence gives no values, because none of its steps is a threat on its own. */
  function sequence(depth: number): Alternatives {
    let steps = anyOf(depth);
    while (take('FOLLOWEDBY')) steps = anyOf(depth) && [[undefined]];
    return steps;
  }

  const alternatives = sequence(0);
  check(at === tokens.length);
  return alternatives;
}

/** Returns no alternatives for a pattern that is malformed or too complex. */
export function parsePattern(pattern: string): Alternatives {
  if (pattern.length > MAX_PATTERN_LENGTH) return [];
  const simple = ONE_VALUE.exec(pattern);
  if (simple) return [[{ path: simple[1]!, value: simple[2]! }]];
  try {
    return parse(Array.from(pattern.matchAll(TOKEN), (match) => match[1]!));
  } catch {
    return [];
  }
}
