// Runs before `npm ci`, so it imports nothing but Node itself.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync } from 'node:fs';
import { constants, setPriority, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = dirname(dirname(fileURLToPath(import.meta.url)));

/** Runs a program in the project's folder and says whether it succeeded. */
export function run(program, args, options = {}) {
  return spawnSync(program, args, { cwd: root, stdio: 'inherit', ...options }).status === 0;
}

/** The file behind a package's command. */
export function scriptOf(packageName, command) {
  const folder = join(root, 'node_modules', packageName);
  const { bin } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  return join(folder, typeof bin === 'string' ? bin : bin[command]);
}

/** Runs a package's command with this Node, which needs no shell on any system. */
export function runTool(packageName, command, args, options) {
  return run(process.execPath, [scriptOf(packageName, command), ...args], options);
}

/** Like `runTool`, but this process goes on serving while the command runs. */
export async function runToolAsync(packageName, command, args, options) {
  const child = spawn(process.execPath, [scriptOf(packageName, command), ...args], {
    cwd: root,
    stdio: 'inherit',
    ...options,
  });
  const [status] = await once(child, 'exit');
  return status === 0;
}

/** Starts a package's command on processor time that nothing else wants. Its output waits in a file until it ends. */
export async function runToolInSpareTime(packageName, command, args, options) {
  const folder = mkdtempSync(join(tmpdir(), 'loupe-check-'));
  const log = openSync(join(folder, 'log'), 'w');
  const child = spawn(process.execPath, [scriptOf(packageName, command), ...args], {
    cwd: root,
    stdio: ['ignore', log, log],
    ...options,
  });
  setPriority(child.pid, constants.priority.PRIORITY_LOW);
  const [status] = await once(child, 'exit');
  closeSync(log);
  const output = readFileSync(join(folder, 'log'), 'utf8');
  rmSync(folder, { recursive: true });
  return { succeeded: status === 0, output };
}

export function stop(message) {
  console.error(`\n${message}`);
  process.exit(1);
}
