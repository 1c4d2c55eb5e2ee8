// Builds a released version from the git history, with today's packages.
import { execFile, spawnSync } from 'node:child_process';
import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { root } from '../../../scripts/run.js';

/** One commit for each released format of the stored data. */
export const RELEASES = ['a075cc4'];

const run = promisify(execFile);

export const hasCommit = (commit) => spawnSync('git', ['cat-file', '-e', commit], { cwd: root }).status === 0;

/** Gives the folder of the built extension. */
export async function buildRelease(commit, folder) {
  mkdirSync(folder, { recursive: true });
  await run('git', ['archive', '--output', join(folder, 'source.tar'), commit], { cwd: root });
  await run('tar', ['-xf', 'source.tar'], { cwd: folder });
  symlinkSync(join(root, 'node_modules'), join(folder, 'node_modules'), 'junction');
  await run(process.execPath, [join(root, 'node_modules/wxt/bin/wxt.mjs'), 'build'], { cwd: folder });
  return join(folder, '.output', 'chrome-mv3');
}
