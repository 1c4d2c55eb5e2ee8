// What a dotted name looks like on its own: a host, a file, or code.
import type { Verdict } from './name-evidence';
import { lazyWords, type TldKind } from './tlds';

/** Everyday names for objects in code and for the parents of fields in log schemas. */
const isObjectName = lazyWords(
  `account action actor agent alert answer app application arg args attr attributes body bounds box browser btn button
   cache cfg child client cloud cls cmd col config connection console container context ctx current data database db
   dest destination device df div dns doc document dst el elem element email entity entry env err error ev event evt
   field file form frame group header headers host http incident index input instance item job layout link location log
   logger logging margin message meta metadata model module msg network node obj object observer offset opt options opts
   organization os output package padding page params parent parser path payload player pos position proc process props
   query rec record rect ref registry related req request res resource resp response result results root route router
   row rule schema scope screen self server service session settings source span src state stats status style sys system
   target task this threat tls token trace transaction url user util utils value view vm widget window`,
);

/** First labels that hosts have and files and objects seldom do. */
const isServiceLabel = lazyWords(
  `admin api auth c2 cdn cloud dl download ftp gate imap img login m mail mx ns panel pay portal relay secure shop
   signin smtp sso static support update updates vpn webmail`,
);

// `com.pl`, `co.in` and `my.id` are registries, and the others give out names to anyone.
const UNDER_REGISTRY =
  /\.(?:(?:com?|net|org|gov|edu|ac|go|or|biz)\.[a-z]{2}|(?:my|web)\.id|(?:vercel|netlify|web|run|railway|ngrok(?:-free)?)\.app)$/;
// Java packages and bundle ids are domains backwards: `com.example.app`, `java.io`.
const PACKAGE = /^(?:(?:com|org|net|io)\.[^.]+\.|(?:javax?|android|kotlin|scala|sun|system)\.)/;
// `Trojan.Win32.Agent.de`, `Microsoft.Azure.security`
const CAPITALISED_PARTS = /^[A-Z][^.]*\.(?:[^.]+\.)*[A-Z][^.]*\./;
const CAMEL_CASE = /(?:^|\.)[a-z]+[A-Z]/;
// Two-letter words that are busy country codes too.
const BUSY_COUNTRY = /\.(?:at|it|is|no|to|re|im|ms)$/;

const firstLabel = (name: string): string => name.slice(0, name.indexOf('.'));

/** Whether both ends are programming words, as in `user.name`. Only a key that holds hosts outweighs that. */
export const isMemberAccess = (written: string, kind: TldKind): boolean =>
  kind === 'field' && isObjectName(firstLabel(written.toLowerCase()));

/** DNS ignores case, so people write hosts in one case. Mixed case is how types, sentences and detections are written. */
function judgeCase(written: string, kind: TldKind): Verdict | undefined {
  const tld = written.slice(written.lastIndexOf('.') + 1);
  const isShouted = written === written.toUpperCase();
  if (kind === 'classic') {
    // `ASP.NET`, `Json.NET` and `System.Net` are products and namespaces.
    if (tld === 'NET') return written.split('.').length === 2 && (!isShouted || written.length < 8) ? 'no' : undefined;
    return tld === 'Net' ? 'no' : undefined;
  }
  if (isShouted) return /^[^.]*[^\0-\x7f]\.[A-Z]/.test(written) ? 'no' : undefined;
  if (tld !== tld.toLowerCase()) return 'no';
  if (CAPITALISED_PARTS.test(written)) return 'unlikely';
  return kind !== 'plain' && CAMEL_CASE.test(written) ? 'unlikely' : undefined;
}

export function judgeShape(written: string, kind: TldKind): Verdict {
  const name = written.toLowerCase();
  const byCase = name === written ? undefined : judgeCase(written, kind);
  if (byCase) return byCase;
  if (kind === 'classic')
    return name.endsWith('.net') && /^(?:javax?|android|system)\.net$/.test(name) ? 'possible' : 'host';
  if (UNDER_REGISTRY.test(name) || name.includes('xn--')) return 'host';
  if (PACKAGE.test(name)) return 'unlikely';

  const first = firstLabel(name);
  const hasSubdomain = name.indexOf('.', first.length + 1) > 0;
  if (hasSubdomain && isServiceLabel(first.replace(/\d$/, '')) && kind !== 'field' && kind !== 'file') return 'host';
  if (kind === 'file') return 'unlikely';
  if (kind === 'shared') return 'possible';

  // A registered name cannot hold an underscore, and an identifier cannot hold a hyphen.
  if (/_[^.]*\.[^.]+$/.test(name)) return 'unlikely';
  const isIdentifier = !name.includes('-');
  if (kind === 'field') {
    const isHostLike = BUSY_COUNTRY.test(name)
      ? first.length > 2 && !isObjectName(first)
      : !isIdentifier && hasSubdomain;
    return isHostLike ? 'host' : 'possible';
  }
  // A numbered heading or a size with its space missing: `3.Se`, `10.mm`.
  if (/^[\d.]{1,3}\.[^.]+$/.test(name) && first.length < 3) return 'possible';
  if (!isIdentifier) return 'host';
  if (first === 'this' || first === 'self') return 'unlikely';
  return (kind === 'word' && first.length === 1 && !hasSubdomain) || (isObjectName(first) && kind === 'word')
    ? 'possible'
    : 'host';
}
