import { glyphSets } from '@statusline-kit/core/internal';
import type { Editor } from '../editor';
import { askScreen } from './ask';

const { arrow, capsule } = glyphSets.nerd;

const SHAPES = new Map<unknown, { name: string; sample: string }>([
  ['powerline', { name: 'arrows', sample: arrow.right }],
  ['capsule', { name: 'round ends', sample: capsule.open + capsule.close }],
]);

/** After a style has been chosen: it is known by its shapes, and no standard font has them. */
export function offerShapes(editor: Editor, style: unknown): void {
  const shapes = SHAPES.get(style);
  if (!shapes || editor.outline.settings.glyphs !== undefined) return;
  const use = (): Promise<boolean> =>
    editor.commit({ type: 'setting', path: ['glyphs'], value: 'nerd' }, 'set glyphs');
  editor.open(
    askScreen(editor, `Use ${shapes.name}? They need a Nerd Font.`, [
      ['y', `yes: ${shapes.sample} is a solid shape here, and not a box or a blank`, use],
      ['n', 'no: draw what any font has', () => {}],
    ]),
  );
}
