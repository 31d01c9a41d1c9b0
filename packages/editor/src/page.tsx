import { cleanText, measureRow } from '@statusline-kit/core/internal';
import { Box, Text, type TextProps } from 'ink';
import type { ReactNode } from 'react';
import type { LiveLine } from './live-line';
import type { Line, Phrase, Tone, View } from './view';

const SMALLEST = { columns: 40, rows: 14 };
/** In a window with fewer rows, everything but the list makes do with less. */
const LOW_ROWS = 20;
/** The file's name, the top and bottom of the box, and the title. */
const FIXED_ROWS = 4;
const NOTE_ROWS = 2;

const TONES: Record<Tone, TextProps> = {
  strong: { bold: true },
  faint: { dimColor: true },
  accent: { color: 'cyan' },
  selected: { color: 'cyan', bold: true },
  held: { color: 'magenta', bold: true },
  good: { color: 'green' },
  warning: { color: 'yellow' },
};

export interface PageProps {
  size: { columns: number; rows: number };
  hasColor: boolean;
  file: string;
  /** Whether it is saved. */
  status: Phrase;
  line: LiveLine;
  view: View;
  /** Takes the place of the view's notes. */
  message: Phrase | null;
}

function styled(line: Line, hasColor: boolean): ReactNode {
  return line.map(({ text, tone, color }, index) => (
    <Text key={index} {...(hasColor && (color ? { color } : tone && TONES[tone]))}>
      {cleanText(text)}
    </Text>
  ));
}

function Lines({ lines, hasColor }: { lines: readonly Line[]; hasColor: boolean }): ReactNode {
  return lines.map((line, index) => (
    <Text key={index} wrap="truncate">
      {styled(line.length > 0 ? line : [{ text: ' ' }], hasColor)}
    </Text>
  ));
}

interface StatusBoxProps extends Pick<PageProps, 'line' | 'hasColor'> {
  /** The terminal's width. */
  room: number;
  height: number;
}

/** The box is as wide as the window that is being tried, and its sides stand where Claude Code leaves a margin. */
function StatusBox({ line, room, height, hasColor }: StatusBoxProps): ReactNode {
  const { frame, situation } = line;
  const columns = Math.min(line.columns, room);
  const caption =
    ` ${line.columns} columns${line.columns > room ? ` (cut to ${room} here)` : ''}, ${situation.title} `.slice(
      0,
      columns - 3,
    );
  const rows =
    frame?.lines ?? (line.problems.length > 0 ? ['The config does not load. Mend what is named below.'] : []);
  const shown =
    rows.length > height
      ? [...rows.slice(0, height - 1), `… and ${rows.length - height + 1} more rows`]
      : rows;
  return (
    <Box flexDirection="column" width={columns} flexShrink={0}>
      <Text dimColor={hasColor}>{`╭─${caption.padEnd(columns - 3, '─')}╮`}</Text>
      <Box borderStyle="round" borderTop={false} borderDimColor={hasColor} paddingX={1} height={height + 1}>
        <Box flexDirection="column">
          {shown.map((row, index) => (
            <Text key={index} wrap="truncate">
              {row || ' '}
            </Text>
          ))}
        </Box>
      </Box>
    </Box>
  );
}

/** The lines around the focus, with a count of those that are out of sight. */
function scrolled({ body, focus }: View, height: number): readonly Line[] {
  if (body.length <= height) return body;
  const first = Math.max(0, Math.min(focus - Math.floor(height / 2), body.length - height));
  const lines = body.slice(first, first + height);
  if (height < 4) return lines;
  const below = body.length - first - height;
  const more = (arrow: string, count: number): Line => [
    { text: `  ${arrow} ${count + 1} more`, tone: 'faint' },
  ];
  if (first > 0) lines[0] = more('↑', first);
  if (below > 0) lines[height - 1] = more('↓', below);
  return lines;
}

/** Where they do not all fit, the last stays, since it leads back or to the others. */
function keyLines(keys: View['keys'], width: number, height: number): Line[] {
  const lines: Phrase[][] = [];
  let used = width;
  for (const [key, action] of keys) {
    const length = measureRow(`${key} ${action}`);
    if (used + length > width) {
      lines.push([]);
      used = 0;
    }
    used += length + 2;
    lines
      .at(-1)
      ?.push(
        { text: used === length + 2 ? key : `  ${key}`, tone: 'accent' },
        { text: ` ${action}`, tone: 'faint' },
      );
  }
  return lines.length > height && keys.length > 1 ? keyLines(keys.toSpliced(-2, 1), width, height) : lines;
}

export function Page({ size, hasColor, file, status, line, view, message }: PageProps): ReactNode {
  if (size.columns < SMALLEST.columns || size.rows < SMALLEST.rows) {
    return (
      <Text>{`The editor needs ${SMALLEST.columns} columns and ${SMALLEST.rows} rows. Enlarge the window, or press Ctrl+C.`}</Text>
    );
  }
  // Ink ends a frame with a line break, which on the last row would scroll the screen.
  const height = size.rows - 1;
  const isLow = size.rows < LOW_ROWS;
  const keys = keyLines(view.keys, size.columns - 2, isLow ? 1 : 3);
  const boxHeight = Math.min(line.height, Math.floor(height / 4) + (isLow ? 0 : 1));
  // A message is shown whole, though it takes rows from the body.
  const messageRows = Math.ceil((message?.text.length ?? 0) / (size.columns - 12));
  const noteRows = Math.max(isLow ? 1 : NOTE_ROWS, Math.min(messageRows, isLow ? 3 : 6));
  const gap = isLow ? 0 : 1;
  const bodyHeight = height - FIXED_ROWS - boxHeight - gap - noteRows - keys.length;
  return (
    <Box flexDirection="column" width={size.columns} height={height} overflow="hidden">
      <Box paddingX={1} columnGap={2} flexShrink={0}>
        <Box flexGrow={1}>
          <Text wrap="truncate-start">{styled([{ text: file, tone: 'strong' }], hasColor)}</Text>
        </Box>
        <Box flexShrink={0}>
          <Text>{styled([status], hasColor)}</Text>
        </Box>
      </Box>
      <StatusBox line={line} room={size.columns} height={boxHeight} hasColor={hasColor} />
      <Box flexDirection="column" paddingX={1} height={1 + bodyHeight + gap} flexShrink={0}>
        <Lines lines={[view.title, ...scrolled(view, bodyHeight)]} hasColor={hasColor} />
      </Box>
      <Box flexDirection="column" paddingX={1} height={noteRows} flexShrink={0} overflow="hidden">
        {message || view.notes.length === 1 ? (
          <Box flexShrink={0}>
            <Text>{styled(message ? [message] : (view.notes[0] ?? []), hasColor)}</Text>
          </Box>
        ) : (
          <Lines lines={view.notes.slice(0, noteRows)} hasColor={hasColor} />
        )}
      </Box>
      <Box flexDirection="column" paddingX={1} flexShrink={0}>
        <Lines lines={keys} hasColor={hasColor} />
      </Box>
    </Box>
  );
}
