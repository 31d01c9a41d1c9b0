import { compileConfig } from './compile/compile';
import { type Evaluate, type Evaluated, evaluate as evaluateAfresh } from './evaluate/evaluate';
import { type ConfigRequest, findConfig, loadConfig, type ResolvedConfig } from './load';

/** The config in force, for a command: where it has to be compiled, that is done in this process. Never rejects. */
export async function resolveConfig(
  wanted: Omit<ConfigRequest, 'compile' | 'evaluate'>,
): Promise<ResolvedConfig> {
  const known = new Map<string, Evaluated>();
  const evaluate: Evaluate = (code, bundle) => {
    const evaluated = known.get(bundle) ?? evaluateAfresh(code, bundle);
    known.set(bundle, evaluated);
    return evaluated;
  };
  const request: ConfigRequest = { ...wanted, evaluate, compile: (what) => compileConfig(what, evaluate) };
  return loadConfig(await findConfig(request), request);
}
