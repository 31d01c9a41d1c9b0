import { SelectPrompt } from '@clack/core';
import { isCancel, S_BAR, S_BAR_END, S_RADIO_ACTIVE, S_RADIO_INACTIVE, symbol } from '@clack/prompts';
import { emphasize } from '../output/terminal';
import { type Choices, QUESTIONS } from './choices';

type Draw = (choices: Choices) => Promise<readonly string[]>;

interface Answer {
  /** The choices so far, with this answer among them. */
  value: Choices;
  name: string;
  hint: string;
  preview: readonly string[];
}

/** A list with the status line of whichever answer is highlighted drawn below it. */
async function select(message: string, options: Answer[], initialValue?: Choices): Promise<Choices | null> {
  const dim = (text: string): string => emphasize('dim', text);
  const guided = (row: string): string => `${dim(S_BAR)}  ${row}`;
  const answer = await new SelectPrompt({
    options,
    initialValue,
    render() {
      const current = options[this.cursor];
      const heading = [dim(S_BAR), `${symbol(this.state)}  ${message}`];
      if (this.state === 'submit' || this.state === 'cancel')
        return [...heading, guided(dim(current?.name ?? ''))].join('\n');
      const list = options.map((option) =>
        option === current
          ? `${S_RADIO_ACTIVE} ${emphasize('bold', option.name)}  ${dim(option.hint)}`
          : dim(`${S_RADIO_INACTIVE} ${option.name}`),
      );
      return [...heading, ...[...list, '', ...(current?.preview ?? [])].map(guided), dim(S_BAR_END), ''].join(
        '\n',
      );
    },
  }).prompt();
  return isCancel(answer) || answer === undefined ? null : answer;
}

/** Asks each question that `given` does not answer. `null` if the person cancels. */
export async function askChoices(
  start: Choices,
  given: Partial<Choices>,
  draw: Draw,
): Promise<Choices | null> {
  let choices = start;
  for (const [key, { message, hints }] of Object.entries(QUESTIONS)) {
    if (key in given) continue;
    const options: Answer[] = [];
    for (const [name, hint] of Object.entries(hints)) {
      const value = { ...choices, [key]: name };
      options.push({ value, name, hint, preview: await draw(value) });
    }
    const initial = options.find(({ name }) => name === Reflect.get(choices, key));
    const answer = await select(message, options, initial?.value);
    if (!answer) return null;
    choices = answer;
  }
  return choices;
}
