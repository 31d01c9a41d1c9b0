import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { compileConfig } from './compile/compile';
import { type Evaluate, type Evaluated, evaluate as evaluateAfresh } from './evaluate/evaluate';
import { type ConfigRequest, findConfig, loadConfig, type ResolvedConfig } from './load';

const POLL_MS = 150;

type Wanted = Omit<ConfigRequest, 'compile' | 'evaluate'>;

/** For a command, a config that has to be compiled is compiled in this process. */
function requestFor(wanted: Wanted): ConfigRequest {
  const known = new Map<string, Evaluated>();
  const evaluate: Evaluate = (code, bundle) => {
    const evaluated = known.get(bundle) ?? evaluateAfresh(code, bundle);
    known.set(bundle, evaluated);
    return evaluated;
  };
  return { ...wanted, evaluate, compile: (what) => compileConfig(what, evaluate) };
}

export interface FoundConfig extends ResolvedConfig {
  /** Resolves when another config is in force, or this one has changed. */
  untilChanged(): Promise<void>;
}

/** The config in force, for a command. Never rejects. */
export async function resolveConfig(wanted: Wanted): Promise<FoundConfig> {
  const request = requestFor(wanted);
  const record = await findConfig(request);
  const gistOf = ({ builds, origin, problems, untrusted }: typeof record): unknown => [
    builds,
    origin,
    problems,
    untrusted,
  ];
  return {
    ...(await loadConfig(record, request)),
    // It polls, since editors save by renaming and the file may not exist yet.
    async untilChanged() {
      do await sleep(POLL_MS);
      while (isDeepStrictEqual(gistOf(await findConfig(requestFor(wanted))), gistOf(record)));
    },
  };
}
