/** The editor's entry. It is built as `edit.mjs`, which nothing but `statusline edit` loads. */

import { folderOf, withCommand } from '@statusline-kit/config/manage';
import { messageOf, tryTo } from '@statusline-kit/core/internal';
import { type Draft, EditSession, openDraft, Page, type Phrase, readKeys } from '@statusline-kit/editor';
import { stateDir } from '@statusline-kit/hosts';
import { openStage } from '@statusline-kit/testing/preview';
import { render } from 'ink';
import { DEFAULT_CHOICES } from '../init/choices';
import { configText } from '../init/config-text';
import { invocation } from '../install/invocation';
import { readRecords } from '../install/record';
import { printable, shortPath } from '../output/report';
import { provideEditorTypes, typesReference } from '../packages/editor-types';
import { takeOverProcess } from './process';

const FULL_SCREEN = '\u001b[?1049h';
const CLEAR = '\u001b[2J\u001b[H';
const LEAVE_FULL_SCREEN = '\u001b[?1049l\u001b[?25h';
const CHECK_FILE_MS = 1000;

export interface EditFlags {
  config?: string;
  home?: boolean;
}

/** When a window gets lower than Ink's last frame, Ink clears the terminal, scrollback and all. */
function bottomless(stdout: NodeJS.WriteStream): NodeJS.WriteStream {
  return new Proxy(stdout, {
    get(target, key) {
      const value: unknown = key === 'rows' ? Number.POSITIVE_INFINITY : Reflect.get(target, key);
      return typeof value === 'function' ? value.bind(target) : value;
    },
  });
}

function statusOf({ editor, isChangedOnDisk }: EditSession): Phrase {
  if (isChangedOnDisk) return { text: 'changed on disk: r reloads', tone: 'warning' };
  if (editor.hasEdits) return { text: '● not saved', tone: 'warning' };
  return editor.savedText === null ? { text: 'new file', tone: 'faint' } : { text: 'saved', tone: 'faint' };
}

/** A segment may have left a timer running, so leaving the editor ends the process. */
export async function runEditor({ config, home }: EditFlags): Promise<void> {
  const { env, stdin, stdout } = process;
  const { exit, release } = takeOverProcess();
  const reopen = (): Promise<Draft> =>
    openDraft({
      explicitFile: config ?? null,
      projectDir: home ? null : process.cwd(),
      env,
      starter: (file) => configText(DEFAULT_CHOICES, typesReference(file, env)),
    });
  const first = await reopen().catch((error: unknown) => {
    release();
    throw error;
  });

  const command = invocation(env);
  const runnable = (text: string): string => withCommand(text, command);
  let farewell = '';
  const size = {
    get columns(): number {
      return stdout.columns || 80;
    },
    get rows(): number {
      return stdout.rows || 24;
    },
  };
  const session = new EditSession(first, {
    stage: openStage(env),
    terminal: size,
    cwd: first.isHome || config ? undefined : folderOf(first.file),
    reopen,
    onChange: draw,
    onSaved({ file, isNew, format }, warning) {
      if (isNew && format === 'code') tryTo(() => provideEditorTypes(file, env));
      const isInstalled = readRecords(stateDir(env)).length > 0;
      const advice = warning ?? (isInstalled ? '' : 'To see it in Claude Code, run "statusline install".');
      farewell = `${printable(`Saved ${shortPath(file, env)}. ${runnable(advice)}`).trimEnd()}\n`;
    },
    quit: () => exit(0),
  });

  function draw(): void {
    const { editor } = session;
    const [problem, ...others] = editor.line.problems;
    const more = others.length > 0 ? ` (and ${others.length} more)` : '';
    const told: Phrase | null =
      editor.message ?? (problem ? { text: problem + more, tone: 'warning' } : null);
    const view = editor.screen?.view(size.columns - 2);
    if (!view) return;
    ink.rerender(
      <Page
        size={{ ...size }}
        hasColor={!env.NO_COLOR}
        file={shortPath(editor.draft.file, env)}
        status={statusOf(session)}
        line={editor.line}
        view={view}
        message={told && { ...told, text: runnable(told.text) }}
      />,
    );
  }

  stdout.write(FULL_SCREEN + CLEAR);
  process.once('exit', () => {
    ink.unmount();
    stdout.write(LEAVE_FULL_SCREEN + farewell);
  });
  // A segment's stray error must not cost the user their edits.
  process.on('uncaughtException', (error) => session.editor.tell(`A segment failed: ${messageOf(error)}`));
  // Ahead of Ink's own listener, which would draw the old page in the new window.
  stdout.on('resize', () => {
    ink.clear();
    stdout.write(CLEAR);
    session.refresh();
  });
  const ink = render(null, { stdout: bottomless(stdout), patchConsole: false, exitOnCtrlC: false });
  readKeys(stdin, (key) => session.press(key));
  stdin.once('close', () => exit(1));
  setInterval(() => session.checkFile(), CHECK_FILE_MS);
  session.refresh();
}
