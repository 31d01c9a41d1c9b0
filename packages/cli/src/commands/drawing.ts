/** The commands that draw with a config. Their bundle leaves out the parsers and checks that it takes to change one. */
import type { Command } from 'commander';
import { registerContext } from './context';
import { registerPreview } from './preview';
import { runProgram } from './program';

export { wordsInForce } from '../sessions/words';

/** `onWarm` is called at the end of a preview that has drawn, which runs most of the bundle. */
export function runDrawingCommand(args: string[], onWarm: () => void): Promise<void> {
  function watchExit(program: Command): void {
    program.hook('preAction', (_, command) => {
      if (command.name() === 'preview') process.once('exit', (code) => code === 0 && onWarm());
    });
  }
  return runProgram([registerPreview, registerContext, watchExit], args);
}
