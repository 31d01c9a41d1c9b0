import { PRESET_SUMMARIES } from '@statusline-kit/config/kit';
import type { Edit } from '../config/apply';
import type { Editor } from '../editor';
import { fitted, pointer, type Screen, stepped } from '../view';

const PRESETS = Object.entries(PRESET_SUMMARIES);
const NAME_CELLS = 10;

/** The presets, each drawn in the status line while it is selected. */
export function presetsScreen(editor: Editor): Screen {
  let position = PRESETS.findIndex(([name]) => name === 'standard');
  const edit = (): Edit & { type: 'preset' } => ({ type: 'preset', name: PRESETS[position]?.[0] ?? '' });
  return {
    isModal: true,
    tentative: edit,
    view: () => ({
      title: [{ text: 'Presets', tone: 'strong' }],
      body: PRESETS.map(([name, summary], index) => [
        pointer(index === position),
        { text: fitted(name, NAME_CELLS), tone: index === position ? 'selected' : undefined },
        { text: summary, tone: 'faint' },
      ]),
      focus: position,
      notes: [[{ text: 'Its rows take the place of yours. The theme and the other settings stay.' }]],
      keys: [
        ['↑↓', 'try'],
        ['enter', 'use'],
        ['esc', 'back'],
      ],
    }),
    async press(key) {
      const next = stepped(key, position, PRESETS.length);
      if (next !== null) position = next;
      else if (key.name !== 'enter') return false;
      else if (await editor.commit(edit(), `use the ${edit().name} preset`)) editor.close();
      return true;
    },
  };
}
