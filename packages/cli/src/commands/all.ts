import { registerAdd } from './add';
import { registerContext } from './context';
import { registerCreate } from './create';
import { registerDoctor } from './doctor';
import { registerEdit } from './edit';
import { registerEta } from './eta/eta';
import { registerImport } from './import';
import { registerInit } from './init';
import { registerInstall } from './install';
import { registerPreview } from './preview';
import { runProgram } from './program';
import { registerRemove } from './remove';
import { registerSessions } from './sessions';
import { registerStop } from './stop';
import { registerTrust } from './trust';
import { registerUninstall } from './uninstall';
import { registerUsage } from './usage';

const COMMANDS = [
  registerInstall,
  registerUninstall,
  registerInit,
  registerEdit,
  registerImport,
  registerPreview,
  registerSessions,
  registerContext,
  registerUsage,
  registerDoctor,
  registerStop,
  registerTrust,
  registerAdd,
  registerRemove,
  registerCreate,
  registerEta,
];

/** Everything but drawing a frame. */
export function runCommand(args: string[]): Promise<void> {
  return runProgram(COMMANDS, args);
}
