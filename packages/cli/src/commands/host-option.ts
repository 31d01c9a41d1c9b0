import { suggest } from '@statusline-kit/config/manage';
import { DEFAULT_HOST, HOSTS, hostNamed, type KnownHost } from '@statusline-kit/hosts';
import { type Command, InvalidArgumentError, Option } from 'commander';

const NAMES = HOSTS.map(({ name }) => name);

function parseHost(text: string): KnownHost {
  const host = hostNamed(text.trim());
  if (host) return host;
  throw new InvalidArgumentError(suggest(text, NAMES, `Use one of ${NAMES.join(', ')}.`));
}

export function hostOption(): Option {
  return new Option('--host <name>', `the coding agent: ${NAMES.join(', ')}`)
    .argParser(parseHost)
    .default(DEFAULT_HOST, DEFAULT_HOST.name);
}

/** `--host` may stand before a command's name too. */
export function passHostOn(program: Command, command: Command): void {
  if (program.getOptionValueSource('host') !== 'cli') return;
  if (command.getOptionValueSource('host') === undefined)
    throw new Error(`"${command.name()}" takes no --host.`);
  command.setOptionValueWithSource('host', program.getOptionValue('host'), 'cli');
}
