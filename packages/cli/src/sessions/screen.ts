/** `sessions --watch` on a terminal: a table that is redrawn in place, and from which a window is chosen. */
import { emitKeypressEvents, type Key } from 'node:readline';
import { cleanText, messageOf, oneAtATime, rulers } from '@statusline-kit/core/internal';
import { jumpTo, type Listed, listWindows } from '@statusline-kit/sessions';
import { emphasize } from '../output/terminal';
import { listWords, rowsOf } from './rows';

const SCREEN = {
  enter: '\x1b[?1049h\x1b[?25l',
  leave: '\x1b[?25h\x1b[?1049l',
  home: '\x1b[H',
  clearRow: '\x1b[2K',
  clearBelow: '\x1b[J',
};
const POINTER = '❯ ';
/** The heading, the count of those left out, and the keys. */
const OTHER_ROWS = 3;
const STEPS: Readonly<Record<string, number>> = { up: -1, k: -1, down: 1, j: 1 };

/** Windows change places as their states change, and the pointer stays with the one that was chosen. */
function keyOf({ summary, record }: Listed): string {
  return `${record.machine} ${summary.pid ?? summary.id}`;
}

/** Takes over the terminal, and gives the function that draws the windows as they are now. */
export function openScreen(stdout: NodeJS.WriteStream): () => Promise<void> {
  const { stdin, env } = process;
  const inTurn = oneAtATime();
  let windows: Listed[] = [];
  let chosen: string | undefined;
  let message: string | null = null;
  const position = (): number =>
    Math.max(
      0,
      windows.findIndex((window) => keyOf(window) === chosen),
    );

  async function draw(): Promise<void> {
    windows = listWindows(env, Date.now());
    const columns = stdout.columns || Infinity;
    const indent = stdin.isTTY && windows.length > 0 ? POINTER.length : 0;
    const [heading = '', ...rows] = await rowsOf(windows, {
      columns: columns - indent,
      hasColor: stdout.hasColors(),
    });
    const { more, keys } = (await listWords()).windows;
    const room = Math.max(1, (stdout.rows || Infinity) - OTHER_ROWS);
    const first = Math.max(0, position() + 1 - room);
    const marked = rows.map(
      (row, index) => (indent > 0 && index === position() ? POINTER : '').padEnd(indent) + row,
    );
    const footer = message ?? emphasize('dim', indent > 0 ? rulers[1].truncate(keys, columns, '…') : '');
    const shown = [
      ' '.repeat(indent) + heading,
      ...marked.slice(first, first + room),
      rows.length > room ? more(rows.length - room) : '',
    ];
    stdout.write(
      `${SCREEN.home}${shown.map((row) => `${SCREEN.clearRow}${row}\n`).join('')}${SCREEN.clearBelow}${footer}`,
    );
  }

  async function press({ name = '', ctrl }: Key): Promise<void> {
    if (name === 'q' || name === 'escape') process.exit(0);
    if (ctrl && name === 'c') process.exit(130);
    const window = windows.at((position() + (STEPS[name] ?? 0)) % windows.length);
    if (!window) return;
    chosen = keyOf(window);
    const isEnter = name === 'return' || name === 'enter';
    const said = isEnter ? await jumpTo(window, env).catch(messageOf) : null;
    message = said && cleanText(said);
    await draw();
  }

  stdout.write(SCREEN.enter);
  process.once('exit', () => stdout.write(SCREEN.leave));
  if (stdin.isTTY) {
    emitKeypressEvents(stdin);
    stdin.setRawMode(true).on('keypress', (_, key: Key) => void inTurn(() => press(key)));
  }
  return () => inTurn(draw);
}
