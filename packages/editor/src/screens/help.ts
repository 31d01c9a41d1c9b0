import type { Editor } from '../editor';
import type { Line, Screen } from '../view';

const KEYS = [
  ['arrows', 'select a segment; left of the first is the whole row'],
  ['enter', "the segment's options"],
  ['a  i  n', 'add a segment: after this one, before it, or in a new row'],
  ['m  space', 'pick up the segment or row, then move it with the arrows'],
  ['d  k', 'remove it, or make a copy'],
  ['f  l  c  b', 'its format, label, colour, or background'],
  ['p', 'start again from a preset'],
  ['t  y  g', 'the theme, the style, or all settings'],
  ['tab  -  +', 'try another moment of the sample session, or another width'],
  ['u  U', 'undo, or redo'],
  ['s  r  q', 'save, reload the file, or quit'],
] as const;

export function helpScreen(editor: Editor): Screen {
  const body = KEYS.map(
    ([keys, action]): Line => [{ text: `  ${keys.padEnd(12)}`, tone: 'accent' }, { text: action }],
  );
  let focus = 0;
  return {
    isModal: true,
    view: () => ({
      title: [{ text: 'Keys', tone: 'strong' }],
      body,
      focus,
      notes: [
        [{ text: 'What is marked "locked" is set by code, and stays as it is written.', tone: 'faint' }],
      ],
      keys: [['esc', 'back']],
    }),
    press({ name }) {
      if (name === 'up' || name === 'down') focus = name === 'up' ? 0 : body.length - 1;
      else editor.close();
    },
  };
}
