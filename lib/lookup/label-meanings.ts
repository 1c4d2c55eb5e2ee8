// A label gets its plain words and its meaning from its source just before it is shown. Neither is stored.
import type { Assessment, Finding, Label } from '@/lib/intel/findings';
import { mapBlocks, type Section } from '@/lib/intel/report';
import { LOCAL_SOURCES, remoteSource } from '@/lib/sources/registry';

const plainText = (source: string, text: string): string =>
  (remoteSource(source) ?? LOCAL_SOURCES.find(({ id }) => id === source))?.plainLabel?.(text) ?? text;

function inPlainWords(source: string, label: Label): Label {
  const text = plainText(source, label.text);
  return text === label.text ? label : { ...label, text, raw: label.text };
}

const explained = (source: string, label: Label): Label => ({
  ...inPlainWords(source, label),
  meaning: remoteSource(source)?.meaningOf?.({ ...label, text: label.raw ?? label.text }),
});

const mapAssessments = (findings: readonly Finding[], change: (assessment: Assessment, source: string) => Assessment) =>
  findings.map((finding): Finding => {
    const { source, outcome } = finding;
    if (outcome.state === 'assessed')
      return { ...finding, outcome: { ...outcome, assessment: change(outcome.assessment, source) } };
    return outcome.lastKnown
      ? { ...finding, outcome: { ...outcome, lastKnown: change(outcome.lastKnown, source) } }
      : finding;
  });

export const withPlainLabels = (findings: readonly Finding[]): Finding[] =>
  mapAssessments(findings, (assessment, source) => ({
    ...assessment,
    labels: assessment.labels.map((label) => inPlainWords(source, label)),
    reasons: assessment.reasons.map((reason) => ({
      ...reason,
      labels: reason.labels.map((text) => plainText(source, text)),
    })),
  }));

export const withMeanings = (findings: readonly Finding[]): Finding[] =>
  mapAssessments(findings, (assessment, source) => ({
    ...assessment,
    labels: assessment.labels.map((label) => explained(source, label)),
  }));

export function sectionsWithMeanings(source: string, sections: Section[]): Section[] {
  const explain = (labels: Label[]) => labels.map((label) => explained(source, label));
  return mapBlocks(sections, (block) => {
    if (block.kind === 'labels') return { ...block, labels: explain(block.labels) };
    if (block.kind !== 'timeline') return block;
    return { ...block, sightings: block.sightings.map((each) => ({ ...each, labels: explain(each.labels) })) };
  });
}
