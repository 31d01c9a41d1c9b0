import { cleanText, measureRow } from '@statusline-kit/core/terminal';
import { Box, Text, type TextProps } from 'ink';
import type { ReactNode } from 'react';
import type { LiveLine } from './live-line';
import type { Line, Span, Tone, View } from './view';

const SMALLEST = { columns: 40, rows: 14 };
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
  status: Span;
  line: LiveLine;
  view: View;
  /** Takes the place of the view's notes. */
  message: Span | null;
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
  const rows = frame?.lines ?? [];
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

function keyLines({ keys }: View, width: number): Line[] {
  const lines: Span[][] = [];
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
  return lines;
}

export function Page({ size, hasColor, file, status, line, view, message }: PageProps): ReactNode {
  if (size.columns < SMALLEST.columns || size.rows < SMALLEST.rows) {
    return (
      <Text>{`The editor needs ${SMALLEST.columns} columns and ${SMALLEST.rows} rows. Enlarge the window, or press Ctrl+C.`}</Text>
    );
  }
  // Ink clears the whole terminal for each frame that reaches its last row.
  const height = size.rows - 1;
  const keys = keyLines(view, size.columns - 2).slice(0, size.rows < 20 ? 2 : 4);
  const boxHeight = Math.min(line.height, Math.floor(height / 4) + 1);
  // A message is shown whole, however many rows it takes from the body.
  const noteRows = message
    ? Math.min(5, Math.max(NOTE_ROWS, Math.ceil(message.text.length / (size.columns - 12))))
    : NOTE_ROWS;
  const bodyHeight = Math.max(1, height - boxHeight - noteRows - keys.length - 5);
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
      <Box flexDirection="column" paddingX={1} height={bodyHeight + 2} flexShrink={0}>
        <Lines lines={[view.title, ...scrolled(view, bodyHeight)]} hasColor={hasColor} />
      </Box>
      <Box flexDirection="column" paddingX={1} height={noteRows} flexShrink={0} overflow="hidden">
        {message || view.notes.length === 1 ? (
          <Box flexShrink={0}>
            <Text>{styled(message ? [message] : (view.notes[0] ?? []), hasColor)}</Text>
          </Box>
        ) : (
          <Lines lines={view.notes.slice(0, NOTE_ROWS)} hasColor={hasColor} />
        )}
      </Box>
      <Box flexDirection="column" paddingX={1} flexShrink={0}>
        <Lines lines={keys} hasColor={hasColor} />
      </Box>
    </Box>
  );
}
