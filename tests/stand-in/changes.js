// Verdicts that a test sets in the place of the usual stories: to change one, or to make two endpoints disagree.
import { createHash } from 'node:crypto';

const LABELS = { malicious: 'C2', suspicious: 'Reverse Proxy', benign: 'Whitelist' };

export const hashesOf = (content) =>
  Object.fromEntries(['md5', 'sha1', 'sha256'].map((name) => [name, createHash(name).update(content).digest('hex')]));

const hostStory = (verdict, labels = [LABELS[verdict] ?? []].flat()) => ({
  verdict,
  outbound: verdict,
  items: labels.map((label) => ({ types: [label], confidence: 90, daysAgo: 1 })),
});

const sampleStory = (verdict) => ({
  verdict: verdict === 'benign' ? 'clean' : verdict,
  name: 'sample.bin',
  type: 'Data',
  bytes: 100,
  flagged: verdict === 'malicious' ? 14 : 0,
  score: verdict === 'malicious' ? 90 : 0,
  hasRuns: true,
});

export function changedStories() {
  const stories = new Map();
  return {
    /** `value` is a host, a URL, or a file's three hashes. `only` is the path or the sandbox that alone says so. */
    setVerdict(value, verdict, { only = '', labels } = {}) {
      const isHost = typeof value === 'string' && !value.includes('://');
      const story = isHost ? hostStory(verdict, labels) : { ...sampleStory(verdict), ...(value.md5 && value) };
      for (const each of value.md5 ? Object.values(value) : [value]) stories.set(`${only} ${each}`, story);
    },
    storyFor: ({ path, parameters }, value) =>
      [parameters.sandbox_type, path, ''].map((only) => stories.get(`${only} ${value}`)).find(Boolean),
  };
}
