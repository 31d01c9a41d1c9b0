import type { Env, RecordedError } from '@statusline-kit/core/internal';
import { type Engine, listEngines } from '@statusline-kit/engine';
import { DEFAULT_HOST, HOSTS, nameFor, stateDir } from '@statusline-kit/hosts';
import { invocation } from '../install/invocation';
import type { Finding } from './finding';

function describe({ window, pid, status }: Engine, errors: RecordedError[], env: Env): Finding {
  const host = HOSTS.findLast((each) => window.endsWith(nameFor(each, ''))) ?? DEFAULT_HOST;
  const own = window.slice(0, window.length - nameFor(host, '').length);
  const name = `Engine ${pid}, for ${own.replace('pid-', `${host.title} `).replace('session-', 'session ')}`;
  if (!status)
    return { level: 'warning', text: `${name}, does not answer`, next: `Run: ${invocation(env)} stop` };
  const last = errors.find((error) => error.pid === pid);
  return {
    level: 'ok',
    text: `${name}: ${Math.round(status.memoryBytes / 2 ** 20)} MiB of memory, up ${status.upS < 60 ? 'under a minute' : `${Math.floor(status.upS / 60)} min`}`,
    details: last ? [`Last error: ${last.name}: ${last.message}`] : [],
  };
}

/** The engines of the windows that are open. */
export async function checkEngines(errors: RecordedError[], env: Env): Promise<Finding[]> {
  const engines = await listEngines(stateDir(env));
  return engines.length === 0
    ? [{ level: 'ok', text: 'None is running. A window starts one at its first refresh' }]
    : engines.map((engine) => describe(engine, errors, env));
}
