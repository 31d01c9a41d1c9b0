import { join } from 'node:path';
import { type Env, segmentStore, stateDir } from '@statusline-kit/core/state';
import { backtest, forget, learn } from '@statusline-kit/segment-eta/commands';
import type { Command } from 'commander';
import { counted, say, shortPath } from '../../output/report';
import { projectsDir } from '../../sessions';
import { reportOf, tooLittleHistory } from './report';
import { findSources, withProgress } from './sources';

function historyDir(env: Env): string {
  return shortPath(join(stateDir(env), 'data', 'eta'), env);
}

async function runLearn(env: Env, isQuiet: boolean): Promise<void> {
  const sources = findSources(env);
  if (sources.length === 0) {
    if (!isQuiet)
      say([
        `No transcripts in ${shortPath(projectsDir(env), env)} yet. The estimate learns as your turns finish.`,
      ]);
    return;
  }
  const store = segmentStore(stateDir(env), 'eta');
  const learned = await withProgress(sources, !isQuiet, (onRead) => learn(store, sources, onRead));
  if (!learned)
    throw new Error(
      `Could not write to ${historyDir(env)}. Check its permissions and the free space, then run this again.`,
    );
  if (isQuiet) return;
  const unchanged = sources.length - learned.read;
  say([
    `Learned ${counted(learned.added, 'new turn')} from ${counted(learned.read, 'transcript')}${unchanged > 0 ? ` (${unchanged} unchanged)` : ''}.`,
    `Your history holds ${counted(learned.total, 'turn')}.`,
  ]);
}

async function runBacktest(env: Env, asJson: boolean): Promise<void> {
  const sources = findSources(env);
  const result = await withProgress(sources, !asJson, (onRead) => backtest(sources, onRead));
  const { learned, replayed, methods } = result;
  const message = methods ? null : tooLittleHistory(result, shortPath(projectsDir(env), env));
  if (asJson) console.log(JSON.stringify({ learned, replayed, methods, message }));
  else say(methods ? reportOf(result, methods) : [message ?? '']);
}

function runForget(env: Env): void {
  const turns = forget(segmentStore(stateDir(env), 'eta'));
  if (turns === null)
    throw new Error(`Could not empty ${historyDir(env)}. Check its permissions, then run this again.`);
  say([`Forgot ${counted(turns, 'turn')}. Your transcripts are untouched.`]);
}

export function registerEta(program: Command): void {
  const eta = program.command('eta').description('teach, test or reset the estimate of time left');
  eta
    .command('learn')
    .description('learn from your existing transcripts; safe to stop and to repeat')
    .option('--quiet', 'print nothing but errors')
    .action(({ quiet }: { quiet?: boolean }) => runLearn(process.env, quiet === true));
  eta
    .command('backtest')
    .description('replay your own sessions, and compare the estimate with the published method')
    .option('--json', 'print the figures as one line of JSON')
    .action(({ json }: { json?: boolean }) => runBacktest(process.env, json === true));
  eta
    .command('forget')
    .description('clear the history that the estimate has learned')
    .action(() => runForget(process.env));
}
