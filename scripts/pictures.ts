/** Draws every picture in docs/images through the code behind `statusline preview --svg`. */
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { presets } from '@statusline-kit/config/kit';
import type { Config, ThemeName } from '@statusline-kit/core';
import { themeNames } from '@statusline-kit/core/internal';
import { contextBar } from '@statusline-kit/segment-context-bar';
import { backdropFor, drawPicture, type PicturePanel } from '../packages/cli/src/preview/svg/picture';
import { PROMPT } from '../packages/testing/src/preview/sample-turn';
import { type Situation, situations } from '../packages/testing/src/preview/situations';
import { openStage } from '../packages/testing/src/preview/stage';
import { agentsPanel, commandPanels } from './pictures-of-commands';

const FOLDER = fileURLToPath(new URL('../docs/images', import.meta.url));
const STYLES = ['plain', 'powerline', 'capsule'] as const;

// A fixed clock and an empty home make the pictures the same on every machine.
const now = new Date(2026, 0, 15, 14, 5).getTime();
const home = mkdtempSync(join(tmpdir(), 'statusline-pictures-'));
const stage = openStage({ PATH: process.env.PATH, HOME: home, USERPROFILE: home, COLORTERM: 'truecolor' });

interface Framing {
  caption?: string;
  columns?: number;
  situation?: Situation;
}

async function panel(config: Config, framing: Framing = {}): Promise<PicturePanel> {
  const { caption, columns = 100, situation = situations['mid-turn'] } = framing;
  const { lines, segments } = await stage.drawSituation(situation, { config, columns }, { now });
  const failed = segments.find(({ status }) => status !== 'ok' && status !== 'empty');
  if (failed) throw new Error(`${failed.name} is ${failed.status}`, { cause: failed.error });
  return { caption, lines };
}

async function panels<T>(
  items: readonly T[],
  draw: (item: T) => Promise<PicturePanel>,
): Promise<PicturePanel[]> {
  const drawn: PicturePanel[] = [];
  for (const item of items) drawn.push(await draw(item));
  return drawn;
}

function save(name: string, drawn: PicturePanel[], config: Config = {}, prompt?: string): void {
  writeFileSync(join(FOLDER, `${name}.svg`), drawPicture(drawn, backdropFor(config), prompt));
  console.log(`docs/images/${name}.svg`);
}

mkdirSync(FOLDER, { recursive: true });
const { standard } = presets;

save('hero', [await panel(standard, { columns: 110 })], {}, PROMPT);

save(
  'context-bar',
  await panels(
    [{ form: 'inline' }, { legend: 'beside' }, { form: 'row' }, { form: 'band' }] as const,
    (options) =>
      panel({ lines: [contextBar(options)] }, { caption: Object.entries(options).flat().join(': ') }),
  ),
);

async function themePanel(theme: ThemeName): Promise<PicturePanel> {
  const looks: Config[] = [
    {},
    { style: 'powerline', glyphs: 'nerd' },
    { style: 'powerline', glyphs: 'nerd', powerline: { colors: 'vivid' } },
    { style: 'capsule', glyphs: 'nerd' },
  ];
  const rows = await panels(looks, (look) => panel({ ...look, theme, lines: standard.lines.slice(0, 1) }));
  return { caption: theme, lines: rows.flatMap(({ lines }) => lines) };
}

save(
  'themes',
  await panels(
    themeNames.filter((theme) => theme !== 'light'),
    themePanel,
  ),
);
save('theme-light', [await themePanel('light')], { theme: 'light' });

for (const style of STYLES) {
  save(
    `style-${style}`,
    await panels(['nerd', 'unicode', 'ascii'] as const, (glyphs) =>
      panel({ style, glyphs, lines: standard.lines.slice(0, 1) }, { caption: glyphs }),
    ),
  );
}

save(
  'presets',
  await panels(Object.entries(presets), ([caption, preset]) => panel(preset, { caption, columns: 120 })),
);

save(
  'widths',
  await panels([140, 100, 60, 40], (columns) => panel(standard, { caption: `${columns} columns`, columns })),
);

save('commands', commandPanels(home, now));
save('agents', [agentsPanel(now)]);

rmSync(home, { recursive: true });
