// What a dotted name looks like on its own: a host, a file, or code.
import type { Verdict } from './name-evidence';
import { lazyWords, type TldKind } from './tlds';

/** Everyday names for objects in code and for the parents of fields in log schemas. */
const isObjectName = lazyWords(
  'account action actor agent alert app args attr body box browser btn button cache cfg child client cloud cls cmd ' +
    'config conn connection console consumer container context ctx current customer data db dest destination device df ' +
    'div dns doc document dst el element email entity entry env err error event field file first form frame group ' +
    'header host http index indicator info input instance ip item job last link local location log logger logging main ' +
    'margin match message meta metadata model module msg network node obj object offset option opts order os output ' +
    'package page param parent parser path payload pos position post process product project prop query range record ' +
    'rect ref req request res resource response result root route row rule schema scope screen self server service ' +
    'session setting source span src state status style sys system tag target task tcp this threat tls token udp url ' +
    'user util value var view window',
);

/** First labels that hosts have and files and objects seldom do. */
const SERVICE_LABEL =
  /^(?:admin|api|c2|cdn|dl|download|files|ftp|gate|login|mail|mx|ns|panel|portal|secure|smtp|static|update|vpn)\d*\..+\./;
// `com.pl`, `co.in` and `my.id` are registries, and the others give out names to anyone.
const UNDER_REGISTRY =
  /\.(?:(?:com?|net|org|gov|edu|ac|go|or|biz)\.\w\w|(?:my|web)\.id|(?:vercel|netlify|web|run|railway|ngrok-free)\.app)$|xn--/;
// Java packages and bundle ids are domains backwards (`com.example.app`), and no registered name holds an underscore.
const PACKAGE_OR_IDENTIFIER = /^(?:(?:com|org|net|io)\.[^.]+|javax?|android|system|this|self)\.|_[^.]*\.[^.]+$/;
const NAMESPACE = /^(?:javax?|android|system)\.net$/;
// `Trojan.Win32.Agent.de` has two capitalised parts, and `myBox.top` is in camel case.
const CAPITALISED_PARTS = /^[A-Z].*\.[A-Z].*\./;
const CAMEL_CASE = /(?:^|\.)[a-z]+[A-Z]/;

const isObject = (label: string): boolean => isObjectName(label) || isObjectName(label.replace(/s$|\d+$/, ''));

/** Whether it starts and ends with programming words, as `user.name` does. Only a key that holds hosts outweighs that. */
export const isMemberAccess = (written: string, kind: TldKind): boolean =>
  kind === 'field' && isObject(written.slice(0, written.indexOf('.')).toLowerCase());

/** DNS ignores case, so people write hosts in one case. Types, sentences and detection names mix it. */
function judgeCase(written: string, kind: TldKind): Verdict | undefined {
  // `System.Net`, `Json.NET` and `ASP.NET` are namespaces and products.
  if (kind === 'classic')
    return /^[A-Z].*\.Net$|^(?:[^.]{1,3}|[^.]*[^.A-Z\d-][^.]*)\.NET$/.test(written) ? 'no' : undefined;
  if (written === written.toUpperCase()) return undefined;
  if (/\p{Lu}[^.]*$/u.test(written)) return 'no';
  return CAPITALISED_PARTS.test(written) || (kind !== 'country' && CAMEL_CASE.test(written)) ? 'unlikely' : undefined;
}

/** `name` is `written` in lower case. */
export function judgeShape(written: string, name: string, kind: TldKind): Verdict {
  const byCase = name === written ? undefined : judgeCase(written, kind);
  if (byCase) return byCase;
  if (kind === 'classic') return name.length < 12 && NAMESPACE.test(name) ? 'possible' : 'host';
  if (kind === 'script') return 'host';
  // One long label under a country code is the commonest case after `.com`, and needs none of the patterns.
  if (kind === 'country' && name.length > 9 && name.indexOf('.') === name.length - 3 && !name.includes('_'))
    return 'host';
  if (UNDER_REGISTRY.test(name)) return 'host';
  if (kind === 'file' || PACKAGE_OR_IDENTIFIER.test(name)) return 'unlikely';
  if (kind !== 'field' && SERVICE_LABEL.test(name)) return 'host';
  if (kind === 'shared') return 'possible';

  const labels = name.split('.');
  const owner = labels.at(-2)!;
  // An identifier cannot hold a hyphen, though a systemd unit (`multi-user.target`) or a header's field can.
  if (name.includes('-')) return /\.(?:target|name)$/.test(name) ? 'possible' : 'host';
  // A numbered heading with its space missing: `3.de`.
  if (kind === 'field' || /^\d\d?\.[^.]+$/.test(name)) return 'possible';
  // Any word may be a subdomain, so it is the registered label that tells `app.velk.top` from `app.window.top`.
  const isCode = kind === 'word' ? owner.length === 1 || isObject(owner) : labels.slice(0, -1).every(isObject);
  return isCode ? 'possible' : 'host';
}
