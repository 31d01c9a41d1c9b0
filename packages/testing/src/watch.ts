import type { Content, Context, Exec, Segment, View } from '@statusline-kit/core';
import { stripEscapes } from '@statusline-kit/core/internal';
import { type Drawn, draw } from './draw';
import type { Scenario } from './scenario';

/** What a segment did before the layout cleaned and cut it, which hides its faults in a frame. */
interface Conduct {
  drawn: Drawn;
  renders: { view: View; content: Content }[];
  /** What its programs printed. */
  outputs: string[];
  isShown: boolean;
  /** Its `load` looked at the world, and found nothing there. */
  foundNothing: boolean;
}

export async function watch({ definition, given }: Segment, scenario: Scenario): Promise<Conduct> {
  const renders: Conduct['renders'] = [];
  const outputs: string[] = [];
  let foundNothing = false;

  async function load(context: Context<unknown>): Promise<unknown> {
    let hasLooked = false;
    // A program's colours are not the segment's fault.
    const exec: Exec = async (...request) => {
      const result = await context.exec(...request);
      const [stdout, stderr] = [stripEscapes(result.stdout), stripEscapes(result.stderr)];
      outputs.push(stdout, stderr);
      return { ...result, stdout, stderr };
    };
    const get = (target: object, key: string | symbol): unknown => {
      hasLooked = true;
      return key === 'exec' ? exec : Reflect.get(target, key);
    };
    const data = await definition.load?.(new Proxy<Context<unknown>>(context, { get }));
    foundNothing = hasLooked && (data === null || data === undefined);
    return data;
  }

  const render: typeof definition.render = (view) => {
    const content = definition.render(view);
    renders.push({ view, content });
    return content;
  };

  // These are the user's, and could hide what the segment does.
  const { when: _when, display: _display, ...options } = given;
  const watched = { definition: { ...definition, load: definition.load && load, render }, given: options };
  const drawn = await draw(watched, scenario);
  return {
    drawn,
    renders,
    outputs,
    isShown: drawn.status === 'ok' || drawn.status === 'stale',
    foundNothing,
  };
}
