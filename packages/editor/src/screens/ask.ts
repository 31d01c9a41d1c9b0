import type { Editor } from '../editor';
import type { Screen } from '../view';

type Answer = readonly [key: string, meaning: string, act: () => unknown];

/** Each answer has a key of its own, so that none is given by an Enter that was meant for something else. */
export function askScreen(
  editor: Editor,
  question: string,
  answers: readonly Answer[],
  onClosed?: () => void,
): Screen {
  const all: Answer[] = [...answers, ['esc', 'go back', () => {}]];
  return {
    isModal: true,
    view: () => ({
      title: [{ text: question, tone: 'warning' }],
      body: [
        [],
        ...all.map(([key, meaning]) => [
          { text: `  ${key.padEnd(5)}`, tone: 'selected' as const },
          { text: meaning },
        ]),
      ],
      focus: 0,
      notes: [],
      keys: [],
    }),
    async press({ name }) {
      const answer = all.find(([key]) => key === (name === 'escape' ? 'esc' : name.toLowerCase()));
      if (!answer) return;
      editor.close();
      onClosed?.();
      await answer[2]();
    },
  };
}
