// The full report, read from the replies that the card's lookup has left in the cache.
import type { Indicator } from '@/lib/finder';
import { withSafeLinks, type Dossier, type Part } from '@/lib/intel/report';
import { guard } from '@/lib/intel/guard';
import { assessmentOf, type Finding } from '@/lib/intel/findings';
import { planFor } from '@/lib/sources/threatbook/plan';
import { REPORTS } from '@/lib/sources/threatbook/report';
import { portsReport } from '@/lib/sources/threatbook/report/address';
import { sandboxesIn } from '@/lib/sources/threatbook/report/file';
import { parseJson } from '@/lib/sources/threatbook/replies/fields';
import type { Question } from '@/lib/sources/threatbook/query';
import { cacheId, readRaw } from '@/lib/lookup/cache';
import { knownFindings, recall } from '@/lib/lookup/known';
import { askFor } from '@/lib/lookup/resolve';
import { currentSetup } from '@/lib/platform/settings/setup';

/** `spends` is the user's click on "Show open ports", or their choice of an environment. */
type Wish = { sandbox?: string; spends?: boolean };

export async function rawReply(question: Question): Promise<string | undefined> {
  const { connection } = await currentSetup();
  return connection && readRaw(cacheId(connection.address, question));
}

export async function fullReportOf(indicator: Indicator, { sandbox, spends }: Wish): Promise<Dossier> {
  const plan = planFor(indicator);
  const setup = await currentSetup();
  if (!plan || guard(plan.main.subject, setup.settings)) return { parts: [], offersPorts: false };

  const ports = plan.fallbacks.find(({ source }) => source === 'community-ip');
  const extra = sandbox && plan.main.source === 'file' ? { ...plan.main, sandbox } : ports;
  const known = await recall([plan, ...(extra ? [{ main: extra, fallbacks: [] }] : [])], setup, false, true);
  const held = known(extra);
  const more =
    extra && spends && (!held || ['held', 'not-checked'].includes(held.outcome.state))
      ? await askFor(extra, 'click')
      : held;

  const findings = knownFindings(plan, known, setup).filter(({ outcome }) => assessmentOf(outcome));
  const bodies = new Map<Finding, unknown>();
  for (const finding of [...findings, ...(more && assessmentOf(more.outcome) ? [more] : [])]) {
    bodies.set(finding, parseJson((await rawReply(finding)) ?? ''));
  }

  const hasPorts = findings.some(({ source }) => source === 'community-ip' || source === 'ip-v1');
  const mayOpen = (href: string) => !guard({ type: 'url', value: href }, setup.settings);
  const parts = [...bodies].flatMap(([finding, body]): Part[] => {
    const { source, subject } = finding;
    const isPorts = finding === more && source === 'community-ip';
    if ((isPorts && hasPorts) || (sandbox && source === 'file' && finding !== more)) return [];
    const sections = body === undefined ? [] : (isPorts ? portsReport : REPORTS[source])(body, subject);
    return [
      {
        source,
        subject,
        sandbox: finding.sandbox,
        sections: withSafeLinks(sections, mayOpen),
        isKept: body !== undefined,
      },
    ];
  });
  const file = findings.find(({ source }) => source === 'file');
  return {
    parts,
    sandboxes: file && sandboxesIn(bodies.get(file)),
    offersPorts: Boolean(
      ports && findings.length && !parts.some(({ source }) => source === 'community-ip') && !hasPorts,
    ),
    trouble: more && !assessmentOf(more.outcome) ? more : undefined,
  };
}
