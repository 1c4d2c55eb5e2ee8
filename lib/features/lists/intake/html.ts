// The targets and the visible text of an e-mail's HTML. A worker has no parser, and nothing here loads anything.
import { decodeEntities } from './entities';

const TARGET = /^(?:(?:xlink:)?href|src|originalsrc|(?:form)?action|background|poster|data)$/i;
// These can stand in the middle of a word, which is how a name is hidden from filters.
const INLINE = /^\/?(?:b|i|u|s|em|strong|span|font|small|big|sub|sup|wbr|mark|code)$/;
const ATTRIBUTE = /[\s/]*(?:([^\s/>][^\s/>=]*)(?:\s*=\s*(?:"([^"]*)"?|'([^']*)'?|([^\s>]*)))?)?/y;
const URL_IN_CODE = /(?:url ?[(=] ?["']?(?=\/\/|http)|["'](?=https?:\/\/))([^\s"'()<>]+)/gi;

export type HtmlVisitor = { target: (url: string) => void; text: (text: string) => void };

function visitCode(code: string, visit: HtmlVisitor): void {
  for (const [, url] of code.matchAll(URL_IN_CODE)) visit.target(url!);
}

/** Visits the targets among a tag's attributes, and gives the place after the tag. */
function readAttributes(html: string, from: number, visit: HtmlVisitor): number {
  for (let at = from; ;) {
    ATTRIBUTE.lastIndex = at;
    const [whole, name, doubleQuoted, singleQuoted, unquoted] = ATTRIBUTE.exec(html)!;
    at += whole.length;
    if (!name) return at + 1;
    const value = decodeEntities(doubleQuoted ?? singleQuoted ?? unquoted ?? '');
    if (TARGET.test(name)) visit.target(value);
    else if (/^(?:style|content|on\w+)$/i.test(name)) visitCode(value, visit);
  }
}

export function walkHtml(html: string, visit: HtmlVisitor): void {
  const tags = /<(\/?[a-z][^\s/>]*|!--|[!?])/gi;
  const placeOf = (sign: RegExp, from: number) =>
    Object.assign(sign, { lastIndex: from }).exec(html)?.index ?? html.length;
  let text = '';
  let at = 0;
  for (let tag = tags.exec(html); tag; tag = tags.exec(html)) {
    const name = tag[1]!.toLowerCase();
    text += html.slice(at, tag.index);
    at = tags.lastIndex;
    if (name === '!--' && !html.startsWith('[if', at)) {
      at = placeOf(/-->/g, at - 2) + 3;
    } else if (/^[!?]/.test(name)) {
      // Outlook shows what is in a conditional comment, so only its opening is passed over.
      at = placeOf(/>/g, at) + 1;
    } else {
      if (text && !INLINE.test(name)) {
        visit.text(decodeEntities(text, ' '));
        text = '';
      }
      at = readAttributes(html, at, visit);
      if (name === 'style' || name === 'script') {
        const end = placeOf(new RegExp(`</${name}`, 'gi'), at);
        visitCode(html.slice(at, end), visit);
        at = end;
      }
    }
    tags.lastIndex = at;
  }
  visit.text(decodeEntities(text + html.slice(at), ' '));
}
