import type { Env } from '@statusline-kit/core/internal';
import { projectsDir } from '@statusline-kit/hosts';
import { backtest, forget } from '@statusline-kit/segment-eta/commands';
import type { Command } from 'commander';
import { counted, say, shortPath } from '../../output/report';
import { historyDir, historyStore, learnFrom, lossesOf, turnsAndJobs } from './history';
import { jobReportOf, reportOf, tooLittleHistory } from './report';
import { findSources, withProgress } from './sources';

async function runLearn(env: Env, isQuiet: boolean): Promise<void> {
  const sources = findSources(env);
  const none = `No transcripts in ${shortPath(projectsDir(env), env)} yet. The estimate learns as your turns finish.`;
  if (sources.length === 0 && historyStore(env).keys().length === 0) {
    if (!isQuiet) say([none]);
    return;
  }
  const lesson = await learnFrom(sources, env, { showProgress: !isQuiet });
  if (isQuiet) return;
  const { added, read, total } = lesson;
  const unchanged = sources.length > read ? ` (${sources.length - read} unchanged)` : '';
  say([
    sources.length === 0
      ? none
      : `Learned ${turnsAndJobs(added, 'new ')} from ${counted(read, 'transcript')}${unchanged}.`,
    ...lossesOf(lesson),
    `Your history holds ${turnsAndJobs(total)}.`,
  ]);
}

async function runBacktest(env: Env, asJson: boolean): Promise<void> {
  const sources = findSources(env);
  const result = await withProgress(sources, !asJson, (onRead) => backtest(sources, onRead));
  const { learned, replayed, methods, jobs } = result;
  const message = methods ? null : tooLittleHistory(result, shortPath(projectsDir(env), env));
  if (asJson) console.log(JSON.stringify({ learned, replayed, methods, jobs, message }));
  else say([...(methods ? reportOf(result, methods) : [message ?? '']), ...jobReportOf(result)]);
}

function runForget(env: Env): void {
  const forgotten = forget(historyStore(env));
  if (!forgotten)
    throw new Error(
      `Could not empty ${shortPath(historyDir(env), env)}. Check its permissions, then run this again.`,
    );
  const { newer } = forgotten;
  say([
    `Forgot ${turnsAndJobs(forgotten)}. Your transcripts are untouched.`,
    ...(newer.length > 0
      ? [`Also removed ${counted(newer.length, 'file')} of history in a newer format: ${newer.join(', ')}.`]
      : []),
  ]);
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
