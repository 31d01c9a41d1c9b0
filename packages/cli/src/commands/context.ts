import { buildNamed } from '@statusline-kit/config';
import { resolveConfig } from '@statusline-kit/config/manage';
import {
  openFiles,
  scanTranscript,
  segmentStore,
  sessionDir,
  sessionStore,
  wordsOf,
} from '@statusline-kit/core/internal';
import { claude, cluesOf, remedies, stateDir, subagentFilesOf } from '@statusline-kit/hosts';
import {
  inspectSession,
  REPORT_NAME,
  REPORT_WORDS,
  type Stores,
} from '@statusline-kit/segment-context-bar/commands';
import { openStage } from '@statusline-kit/testing/preview';
import type { Command } from 'commander';
import { findSession } from '../context/find-session';
import { printable } from '../output/report';
import {
  emphasize,
  exitCleanlyWhenStopped,
  indented,
  outputEnv,
  print,
  terminalColumns,
} from '../output/terminal';

/** Any wider, and the eye loses a row between the bar and its table. */
const MAX_COLUMNS = 100;

async function explain(flags: { session?: string; json?: boolean }): Promise<void> {
  const env = outputEnv();
  const { path, id } = findSession(env, process.cwd(), flags.session);
  const inspection = inspectSession();
  let startedIn: unknown;
  let lastLine = 0;
  scanTranscript(path, claude.transcript, (event, line) => {
    startedIn ??= event.record.cwd;
    // A record can make several events.
    inspection.add(event, line === lastLine ? [] : cluesOf(event.record));
    lastLine = line;
  });
  for (const file of subagentFilesOf(path, openFiles())) {
    if (!inspection.needsSubagents()) break;
    scanTranscript(file, claude.transcript, ({ record }) => inspection.addSubagent(cluesOf(record)));
  }
  const folder = typeof startedIn === 'string' ? startedIn : process.cwd();

  const state = stateDir(env);
  const stores: Stores = (name) => ({
    store: segmentStore(state, { name }),
    sessionStore: sessionStore(sessionDir(state, id), { name }, openFiles()),
  });
  exitCleanlyWhenStopped();
  const input = { session_id: id, cwd: folder, workspace: { current_dir: folder, project_dir: folder } };
  const { config } = await resolveConfig({
    projectDir: process.cwd(),
    explicitFile: null,
    env,
    files: openFiles(),
  });
  const { locale, words, theme, glyphs, colors, ambiguousWidth } = config;
  const { advice } = wordsOf(REPORT_NAME, REPORT_WORDS, config, buildNamed('context'));
  const pages = inspection.report(stores, { remedies, words: advice });
  const options = {
    config: { locale, words, theme, glyphs, colors, ambiguousWidth, lines: pages.map((page) => [page]) },
    columns: Math.min(MAX_COLUMNS, terminalColumns()),
  };
  const { lines, segments } = await openStage(env).scratch().draw({ input, now: Date.now() }, options);
  const [drawn] = segments;
  if (drawn?.status !== 'ok') throw drawn?.error ?? new Error(`Could not read ${path}.`);
  await print(
    flags.json
      ? [JSON.stringify(drawn.data)]
      : [emphasize('dim', printable(`Session ${id}`)), '', ...indented(lines)],
  );
  // The config may have left a timer running.
  process.exit();
}

export function registerContext(program: Command): void {
  program
    .command('context')
    .description('show what fills the context of the newest session in this folder, and how to save')
    .option('--session <id>', 'another session, by its id or the start of it')
    .option('--json', 'print the figures as one line of JSON')
    .action(explain);
}
