import { expect } from 'vitest';
import { FILES } from '../../stand-in/stories.js';
import { gate, HOUR, MINUTE, test, until } from './harness.js';

const outcomeOf = ({ findings }) => findings[0].outcome;

test('an answer is reused for as long as its verdict allows, also by a new worker', async ({ worker, service }) => {
  for (const value of ['203.0.113.44', '198.51.100.9']) await worker.lookUp(value);
  worker.stop();
  await worker.advance(3 * HOUR);
  for (const value of ['203.0.113.44', '198.51.100.9']) await worker.lookUp(value);
  expect(service.calls().slice(2)).toEqual(['/v2/ip/query 198.51.100.9']);
});

test('equal requests in flight share one call', async ({ worker, service }) => {
  const held = gate();
  service.script({ until: held.until });
  const answers = Promise.all([1, 2, 3].map(() => worker.lookUp('203.0.113.44')));
  await until(() => service.log.length);
  held.open();
  expect((await answers).map((answer) => outcomeOf(answer).assessment.verdict)).toEqual(Array(3).fill('malicious'));
  expect(service.log).toHaveLength(1);
});

test('an analysis is polled to its end although the worker is stopped', async ({ worker, service }) => {
  expect(outcomeOf(await worker.lookUp(FILES.pending.sha256)).state).toBe('analysing');
  await worker.settle();
  worker.stop();
  await worker.advance(2 * MINUTE);
  expect(outcomeOf(await worker.lookUp(FILES.pending.sha256, 'known')).assessment.verdict).toBe('suspicious');
  expect(service.log).toHaveLength(3);
  await worker.advance(HOUR);
  expect(service.log).toHaveLength(3);
});

test('an uploaded file is followed to its verdict', async ({ worker, service }) => {
  const id = await worker.addFile('notes.ps1', 'Get-Date');
  await worker.ask({ type: 'upload-file', id, runSeconds: 60 });
  await worker.advance(MINUTE);
  expect(service.log.filter(({ file }) => file)).toMatchObject([{ file: { name: 'notes.ps1', bytes: 8 } }]);
  expect(await worker.ask({ type: 'files' })).toMatchObject([{ stage: { name: 'done' } }]);
});
