// A label's meaning is added by its source just before it is shown, so that it is not stored with every answer.
import type { Assessment, Finding, Label } from '@/lib/intel/findings';
import { mapBlocks, type Section } from '@/lib/intel/report';
import { remoteSource } from '@/lib/sources/registry';

const explained = (source: string, labels: Label[]): Label[] =>
  labels.map((label) => ({ ...label, meaning: remoteSource(source)?.meaningOf?.(label) }));

export const withMeanings = (findings: readonly Finding[]): Finding[] =>
  findings.map((finding) => {
    const { source, outcome } = finding;
    const explain = (assessment: Assessment) => ({ ...assessment, labels: explained(source, assessment.labels) });
    if (outcome.state === 'assessed')
      return { ...finding, outcome: { ...outcome, assessment: explain(outcome.assessment) } };
    return outcome.lastKnown ? { ...finding, outcome: { ...outcome, lastKnown: explain(outcome.lastKnown) } } : finding;
  });

export const sectionsWithMeanings = (source: string, sections: Section[]): Section[] =>
  mapBlocks(sections, (block) => {
    if (block.kind === 'labels') return { ...block, labels: explained(source, block.labels) };
    if (block.kind !== 'timeline') return block;
    return {
      ...block,
      sightings: block.sightings.map((each) => ({ ...each, labels: explained(source, each.labels) })),
    };
  });
