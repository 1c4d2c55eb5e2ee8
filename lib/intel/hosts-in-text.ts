// Finds the host names in one part of a URL. File names and dotted keys look like hosts. So a name without a public
// suffix counts only if its ending or its position shows that it is a host.
import { hasPublicSuffix } from './guard';

/** The text after a network scheme, a leading `//` or the `\\` of a Windows share is a host, even if it has no dot. */
const AFTER_SLASHES =
  /(?:(?:\b(?:https?|s?ftps?|wss?|ldaps?|ssh|smb|rdp|vnc|telnet|file):|^)\/\/|(?<![\w\\])\\\\)(?:[^\s/@]+@)?(\[[\da-f:.]+\]|[\w.-]+)/gi;
const DOTTED_NAME = /(?<![a-z\d-])((?:[a-z\d-]{1,63}\.)+[a-z][a-z\d-]+)(?![a-z\d-])(:\d{2,5}\b)?/gi;

const PRIVATE_SUFFIX = /\.(?:corp|internal|intra|intranet|lan|local|localdomain|localhost)$/i;
/** Well-known file names that end in `.local`, like a private host name. */
const LOCAL_FILE = /^(?:env|rc|jail)(?:\.\w+)?\.local$/i;
const HOST_PARAMETER = /^(?:h|dc|srv)$|(?:host|server|domain|fqdn|machine|computer|realm|proxy)(?:_?name)?s?$/i;
/**
 * A server's name often contains a number or a dash, or starts with its role. Dotted keys such as `user.name.raw` do
 * not.
 */
const SERVER_NAME = /^(?:[a-z]+[\d-][a-z\d-]*|www|mail|wiki|vpn|db|intranet|portal)(?:\.[a-z\d-]+)+\.[a-z]+$/i;
const FILE_ENDING =
  /\.(?:7z|apk|aspx?|bak|bat|bin|cfg|cgi|conf|config|css|csv|dat|deb|dll|dmg|(?:doc|ppt|xls)[mx]?|eml|exe|gif|gz|heic|hta|html?|ico|img|ini|iso|jar|jpe?g|js|json|jsp|lnk|log|mp[34]|msg|msi|pdf|php|png|ps1|rar|rpm|rtf|sql|svg|tar|tgz|tmp|txt|vbs|web[mp]|woff2?|xml|xz|ya?ml|zst)$/i;

function isHost(name: string, hasPort: boolean, parameter: string | undefined): boolean {
  if (hasPublicSuffix(name.toLowerCase())) return true;
  if (PRIVATE_SUFFIX.test(name)) return !LOCAL_FILE.test(name);
  if (FILE_ENDING.test(name)) return false;
  return hasPort || (parameter !== undefined && (HOST_PARAMETER.test(parameter) || SERVER_NAME.test(name)));
}

/**
 * `parameter` is the name of the query parameter that contains the text. It is empty for a parameter without a name,
 * and undefined for text in a path.
 */
export function hostsIn(written: string, parameter?: string): string[] {
  // JSON may escape its slashes.
  const text = written.replaceAll('\\/', '/');
  return [
    ...[...text.matchAll(AFTER_SLASHES)].map(([, host = '']) => host),
    ...[...text.matchAll(DOTTED_NAME)].flatMap(([, name = '', port]) =>
      isHost(name, Boolean(port), parameter) ? name : [],
    ),
  ];
}
