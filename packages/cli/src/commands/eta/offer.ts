import { spawn } from 'node:child_process';
import { tmpdir } from 'node:os';
import { confirm } from '@clack/prompts';
import { type Env, messageOf } from '@statusline-kit/core/internal';
import { hasLearned } from '@statusline-kit/segment-eta/commands';
import { invocation } from '../../install/invocation';
import { counted, say } from '../../output/report';
import { historyStore, learnFrom, lossesOf, turnsAndJobs } from './history';
import { findSources } from './sources';

/** A few seconds of reading. All of a heavy user's transcripts can take minutes. */
const MAX_WAITED_BYTES = 300 * 1024 * 1024;

function learnInBackground(bin: string): void {
  spawn(process.execPath, [bin, 'eta', 'learn', '--quiet'], {
    // Windows cannot delete a folder that a process works in.
    cwd: tmpdir(),
    detached: true,
    stdio: 'ignore',
    windowsHide: true,
  })
    .on('error', (error) => say([`Could not start reading the other transcripts: ${error.message}`]))
    .unref();
}

async function agrees(transcripts: number, env: Env): Promise<boolean> {
  if (!process.stdin.isTTY || !process.stdout.isTTY || hasLearned(historyStore(env))) return true;
  const message = `Teach the ETA your pace from the ${counted(transcripts, 'transcript')} on this machine? It keeps timings, not text.`;
  return (await confirm({ message })) === true;
}

async function teach(bin: string, env: Env): Promise<string[]> {
  const sources = findSources(env);
  if (sources.length === 0) return ['Found no past turns. The ETA learns your pace as your turns finish.'];
  if (!(await agrees(sources.length, env)))
    return [`The ETA learns as your turns finish. To add the past ones, run: ${invocation(env)} eta learn`];
  const lesson = await learnFrom(sources, env, { showProgress: true, maxBytes: MAX_WAITED_BYTES });
  const { added, total, read, left } = lesson;
  if (left > 0) learnInBackground(bin);
  return [
    added.turns === total.turns
      ? `Found ${turnsAndJobs(added)} in ${counted(read, 'transcript')}${added.turns > 0 ? ', and taught the ETA your pace' : ''}.`
      : `Found ${turnsAndJobs(added, 'new ')} in your transcripts. The ETA has learned from ${turnsAndJobs(total)}.`,
    ...(left > 0 ? [`It is reading ${counted(left, 'more transcript')} in the background.`] : []),
    ...lossesOf(lesson),
  ];
}

/**
 * The last step of `install`, whose copy of the command is `bin`. It asks only on a terminal, and only until the
 * answer is yes. The line works without it, so a failure here does not fail the install.
 */
export async function offerToLearn(bin: string, env: Env): Promise<void> {
  say(await teach(bin, env).catch((error: unknown) => [`The ETA could not learn: ${messageOf(error)}`]));
}
