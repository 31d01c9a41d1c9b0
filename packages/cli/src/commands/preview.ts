import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { presets } from '@statusline-kit/config/kit';
import { suggest, withCommand } from '@statusline-kit/config/manage';
import { messageOf } from '@statusline-kit/core/internal';
import type { KnownHost } from '@statusline-kit/hosts';
import { openStage } from '@statusline-kit/testing/preview';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { forHost, invocation, runningInvocation } from '../install/invocation';
import { printable, table } from '../output/report';
import {
  emphasize,
  exitCleanlyWhenStopped,
  indented,
  outputEnv,
  print,
  terminalColumns,
} from '../output/terminal';
import { playDemo } from '../preview/demo';
import { drawPreview, LATEST, type Preview, type PreviewRequest, situationsByName } from '../preview/panels';
import { backdropFor, drawPicture } from '../preview/svg/picture';
import { hostOption } from './host-option';

const MAX_WIDTH = 1000;
const PICTURE_COLUMNS = 100;

interface Flags {
  host: KnownHost;
  config?: string;
  width?: number;
  svg?: string;
  watch?: boolean;
  demo?: boolean;
}

function parseWidth(text: string): number {
  if (/^\s*\d+\s*$/.test(text) && Number(text) > 4 && Number(text) <= MAX_WIDTH) return Number(text);
  throw new InvalidArgumentError(`Give a number of columns from 5 to ${MAX_WIDTH}.`);
}

function addName(text: string, earlier: string[] = []): string[] {
  const name = text.toLowerCase();
  const names = [...situationsByName.keys(), LATEST];
  if (names.includes(name)) return [...earlier, name];
  throw new InvalidArgumentError(suggest(name, names, `Use one of ${names.join(', ')}.`));
}

function savePicture(file: string, { panels, config }: Preview): void {
  const captioned = panels.map(({ name, lines }) => ({
    lines,
    caption: panels.length > 1 ? name : undefined,
  }));
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, drawPicture(captioned, backdropFor(config)));
  } catch (error) {
    throw new Error(`Could not write ${file}: ${messageOf(error)}. Give --svg another path.`);
  }
}

async function show(preview: Preview, svg: string | undefined): Promise<void> {
  if (svg) savePicture(svg, preview);
  const panels = preview.panels.flatMap(({ name, title, lines }) => [
    '',
    `${emphasize('bold', name)} ${emphasize('dim', title)}`,
    ...indented(lines),
  ]);
  await print([
    emphasize('dim', `Config: ${preview.origin}`),
    ...(svg ? [printable(`Wrote ${svg}`)] : panels),
  ]);
  const problems = withCommand(preview.problems.join('\n'), invocation(process.env));
  if (problems) console.error(printable(`\n${problems}`));
}

async function demo(request: PreviewRequest): Promise<void> {
  const { host, env, width, columns } = request;
  await playDemo(openStage(env, host), {
    config: presets.standard,
    columns: width ?? Math.min(columns, PICTURE_COLUMNS),
  });
  const steps: [string, string][] = [
    [forHost(`${runningInvocation(env)} install`, host), 'put it under your prompt'],
    [`${invocation(env)} init`, 'choose a look'],
  ];
  await print(['', 'Next:', ...table(steps)]);
}

/** V8 would spend half of the CPU time on optimised code that comes too late, and on growing its heap by steps. */
function tuneForShortRun(): void {
  setFlagsFromString('--no-opt --semi-space-growth-factor=16');
  // The compiled code is saved at exit, and is of use only under the flags that the next run starts with.
  process.prependOnceListener('exit', () => setFlagsFromString('--opt --semi-space-growth-factor=2'));
}

async function preview(names: string[], flags: Flags): Promise<void> {
  const { svg } = flags;
  if (svg !== undefined && !/\.svg$/i.test(svg)) {
    throw new Error(`--svg takes the picture's file name, not "${svg}". Try --svg preview.svg`);
  }
  const request: PreviewRequest = {
    host: flags.host,
    names: names.length > 0 ? names : [...situationsByName.keys()],
    configFile: flags.config ?? null,
    width: flags.width ?? null,
    columns: svg ? PICTURE_COLUMNS : terminalColumns(),
    env: svg ? { ...process.env, NO_COLOR: undefined, TERM: undefined, COLORTERM: 'truecolor' } : outputEnv(),
  };
  exitCleanlyWhenStopped();
  // A real transcript is long enough to repay optimised code.
  if (!names.includes(LATEST)) tuneForShortRun();
  if (flags.demo) return demo(request);

  const stage = openStage(request.env, request.host);
  for (;;) {
    const drawn = await drawPreview(stage, request);
    if (flags.watch) console.clear();
    await show(drawn, svg);
    // A segment may have left a timer running.
    if (!flags.watch) process.exit(drawn.problems.length > 0 ? 1 : 0);
    await print(['', emphasize('dim', 'Save the config to draw it again. Ctrl+C stops.')]);
    await drawn.untilChanged();
  }
}

export function registerPreview(program: Command): void {
  program
    .command('preview')
    .description('draw your config here, in sample situations or on your latest session')
    .argument(
      '[situation...]',
      `${[...situationsByName.keys()].join(', ')} (the default is all of them), or ${LATEST}`,
      addName,
    )
    .option('--config <file>', 'draw this config, and trust it')
    .addOption(hostOption())
    .option('--width <columns>', 'draw for a terminal this wide', parseWidth)
    .option('--svg <file>', 'write a picture instead')
    .option('--watch', 'draw again whenever the config is saved')
    .addOption(
      new Option('--demo', 'play a sample turn with the default config').conflicts([
        'config',
        'svg',
        'watch',
      ]),
    )
    .action(preview);
}
