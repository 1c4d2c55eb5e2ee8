// A parser of the STIX 2.1 pattern language (section 9 of the specification). It shares nothing with the writer.

const TIME = String.raw`\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])T(?:[01]\d|2[0-3]):[0-5]\d:(?:[0-5]\d|60)(?:\.\d+)?Z`;

const TOKENS = Object.entries({
  space: /\s+/,
  timestamp: new RegExp(`t'${TIME}'`),
  hex: /h'(?:[\da-fA-F]{2})*'/,
  binary: /b'(?:[A-Za-z\d+/]{4})*(?:[A-Za-z\d+/]{4}|[A-Za-z\d+/]{3}=|[A-Za-z\d+/]{2}==)'/,
  string: /'(?:[^'\\]|\\['\\])*'/,
  float: /[+-]?\d*\.\d+/,
  integer: /[+-]?(?:0|[1-9]\d*)/,
  boolean: /(?:true|false)(?![\w-])/,
  sign: /(?:AND|OR|NOT|FOLLOWEDBY|LIKE|MATCHES|ISSUPERSET|ISSUBSET|EXISTS|IN|START|STOP|SECONDS|WITHIN|REPEATS|TIMES)(?![\w-])|[=!<>]=|<>|[=<>()[\]:.,*]/,
  name: /[a-zA-Z_][\w-]*/,
}).map(([kind, form]) => [kind, new RegExp(form, 'y')]);

const ORDERED = ['timestamp', 'hex', 'binary', 'string', 'float', 'integer'];

function tokensOf(pattern) {
  const tokens = [];
  for (let at = 0; at < pattern.length;) {
    const [kind, form] = TOKENS.find(([, one]) => ((one.lastIndex = at), one.test(pattern))) ?? [];
    if (!kind) throw new Error(`no token at ${at}`);
    const text = pattern.slice(at, form.lastIndex);
    if (kind !== 'space') tokens.push({ kind: kind === 'sign' ? text : kind, text });
    at = form.lastIndex;
  }
  return tokens;
}

function valueOf({ kind, text }) {
  if (kind === 'string') return text.slice(1, -1).replace(/\\(.)/g, '$1');
  return kind === 'integer' || kind === 'float' ? Number(text) : text;
}

/** Gives the pattern's comparisons as `{ type, path, operator, values }`, or throws. */
export function parsePattern(pattern) {
  const tokens = tokensOf(pattern);
  const comparisons = [];
  const take = (...kinds) => kinds.includes(tokens[0]?.kind) && tokens.shift();
  const need = (...kinds) => {
    const token = take(...kinds);
    if (!token) throw new Error(`expected ${kinds.join(' or ')} before ${tokens[0]?.text ?? 'the end'}`);
    return token;
  };
  const series = (separator, part) => {
    const parts = [part()];
    while (take(separator)) parts.push(part());
    return parts;
  };
  const closed = (closer, inner) => (need(closer), inner);

  function property() {
    const token = need('name', 'string');
    if (token.kind === 'name' && token.text.includes('-')) throw new Error(`${token.text} needs quotes`);
    return valueOf(token);
  }

  function objectPath() {
    const type = need('name').text;
    need(':');
    const path = [property()];
    for (let step; (step = take('.', '['));) {
      path.push(step.kind === '.' ? property() : closed(']', need('integer', '*').text));
    }
    return { type, path };
  }

  function operands(operator) {
    const primitive = () => need(...ORDERED, 'boolean');
    if (operator === 'IN') return need('(') && (take(')') ? [] : closed(')', series(',', primitive)));
    if (/^[A-Z]/.test(operator)) return [need('string')];
    return [/^[<>]=?$/.test(operator) ? need(...ORDERED) : primitive()];
  }

  /** Each level gives the object types that can satisfy it. */
  function comparison() {
    if (take('(')) return closed(')', anyComparison());
    const exists = take('EXISTS');
    const subject = objectPath();
    if (!exists) take('NOT');
    const { kind: operator } = exists || need(...'= == != <> < <= > >= IN LIKE MATCHES ISSUBSET ISSUPERSET'.split(' '));
    comparisons.push({ ...subject, operator, values: exists ? [] : operands(operator).map(valueOf) });
    return [subject.type];
  }

  function allComparisons() {
    const types = series('AND', comparison).reduce((left, right) => left.filter((type) => right.includes(type)));
    if (!types.length) throw new Error('AND joins comparisons of different object types');
    return types;
  }

  const anyComparison = () => series('OR', allComparisons).flat();

  function observation() {
    if (take('(')) closed(')', observations());
    else closed(']', need('[') && anyComparison());
    for (let word; (word = take('START', 'WITHIN', 'REPEATS'));) {
      if (word.kind === 'START') ['timestamp', 'STOP', 'timestamp'].forEach((kind) => need(kind));
      else if (word.kind === 'WITHIN') closed('SECONDS', need('integer', 'float'));
      else closed('TIMES', need('integer'));
    }
  }

  const observations = () => series('FOLLOWEDBY', () => series('OR', () => series('AND', observation)));

  observations();
  if (tokens.length) throw new Error(`unexpected ${tokens[0].text}`);
  return comparisons;
}
