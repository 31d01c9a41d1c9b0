import { killTree } from '@statusline-kit/core/internal';
import { type AddressFile, addressFiles, addressText, parseAddress, removeAddress } from './address';
import { connectTo } from './connection';

export interface Engine {
  /** `pid-` and Claude Code's process id, or `session-` and the session's id. */
  window: string;
  pid: number;
  /** `null` when it does not answer. */
  status: { memoryBytes: number; upS: number } | null;
}

function localEngines(state: string): AddressFile[] {
  return addressFiles(state).filter(({ isForeign }) => !isForeign);
}

/** The engines of a profile that are running on this machine. */
export async function listEngines(state: string): Promise<Engine[]> {
  const engines = localEngines(state).map(async ({ path, window }): Promise<Engine[]> => {
    const address = parseAddress(addressText(path));
    if (!address) return [];
    const connection = connectTo(address);
    const answer = await connection.ask({ kind: 'status' });
    connection.drop();
    if (answer.kind === 'gone') return [];
    return [{ window, pid: address.pid, status: answer.kind === 'status' ? answer : null }];
  });
  return (await Promise.all(engines)).flat();
}

async function stopEngine(addressFile: string): Promise<boolean> {
  const text = addressText(addressFile);
  const address = parseAddress(text);
  let wasRunning = false;
  if (address) {
    const connection = connectTo(address);
    const status = await connection.ask({ kind: 'status' });
    wasRunning = status.kind !== 'gone';
    const ending = status.kind === 'status' ? await connection.ask({ kind: 'stop' }) : status;
    // It took the connection, so the id is still its own.
    if (ending.kind === 'hung') await killTree(address.group);
    await connection.close();
  }
  removeAddress(addressFile, text);
  return wasRunning;
}

/** Ends a profile's engines, or that of one window. Resolves with their number, once they are gone. */
export async function stopEngines(state: string, only?: string): Promise<number> {
  const files = localEngines(state).filter(({ window }) => only === undefined || window === only);
  return (await Promise.all(files.map(({ path }) => stopEngine(path)))).filter(Boolean).length;
}
