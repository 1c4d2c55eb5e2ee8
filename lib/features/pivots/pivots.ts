// Links to other sites. Of a URL, only the host is ever put into a link.
import type { Indicator } from '@/lib/finder';
import type { Own } from '@/lib/intel/addresses';
import { guard } from '@/lib/intel/guard';
import { hostOf } from '@/lib/intel/indicator';
import { kindOf } from '@/lib/intel/indicator-types';
import { PIVOTS, templateFault, type OwnPivot } from '@/lib/platform/settings/pivot-templates';

/** `encodeURIComponent` keeps a value one part of the address. Colons stay, as sites expect of an IPv6 address. */
const filled = (template: string, { type, value }: Indicator) =>
  template.replaceAll('{type}', type).replaceAll('{value}', () => encodeURIComponent(value).replaceAll('%3A', ':'));

type Choices = Own & { hiddenPivots: readonly string[]; ownPivots: readonly OwnPivot[] };

/** The links for an indicator. An internal value gets only those to the user's internal sites, such as their SIEM.
 * A link that opens a hunt still has `{query}` in it. */
export function pivotsFor(indicator: Indicator, choices: Choices): { name: string; href: string }[] {
  const subject = hostOf(indicator) ?? indicator;
  const kind = kindOf(subject);
  if (kind === 'url') return [];
  const own = choices.ownPivots.filter(({ kinds, template }) => kinds.includes(kind) && !templateFault(template));
  const builtIn = PIVOTS.filter(({ name }) => !choices.hiddenPivots.includes(name)).flatMap(({ name, templates }) => {
    const template = (subject.type === 'sha256' && templates.sha256) || templates[kind];
    return template ? [{ name, template }] : [];
  });
  const links = [...own, ...builtIn].map(({ name, template }) => ({
    name,
    href: new URL(filled(template, subject)).href,
  }));
  return guard(subject, choices) ? links.filter(({ href }) => guard({ type: 'url', value: href }, choices)) : links;
}
