import type { Clue } from '@statusline-kit/core';

type ClueOf<Type> = Omit<Extract<Clue, { type: Type }>, 'type' | 'id'>;

export type Call = ClueOf<'call'>;
export type Result = ClueOf<'result'>;

/** `since` is the number of requests that came before it was loaded. */
export type Server = ClueOf<'servers'>['servers'][number] & { since: number };

/** What advice needs beside the ledger. It is changed in place and never stored, and each map has a fixed limit. */
export interface Evidence {
  /** Both by the call's id. A host can write a result before its call. */
  calls: Map<string, Call>;
  results: Map<string, Result>;
  editedFiles: Map<string, true>;
  /** Characters, by path. */
  memoryFiles: Map<string, number>;
  servers: Server[];
  /** In the whole session. The rest is since the last compaction. */
  calledServers: Map<string, true>;
}

const MAX_ENTRIES = 5000;

/** No advice is about a shorter result, and many of them are the same `ok`. */
const MIN_RESULT_CHARACTERS = 1000;

export function emptyEvidence(): Evidence {
  return {
    calls: new Map(),
    results: new Map(),
    editedFiles: new Map(),
    memoryFiles: new Map(),
    servers: [],
    calledServers: new Map(),
  };
}

function put<Value>(map: Map<string, Value>, key: string, value: Value): void {
  map.set(key, value);
  const [oldest] = map.keys();
  if (map.size > MAX_ENTRIES && oldest !== undefined) map.delete(oldest);
}

/** `requests` is the ledger's count. */
export function note(evidence: Evidence, clue: Clue, requests: number): void {
  switch (clue.type) {
    case 'call':
      put(evidence.calls, clue.id, clue);
      break;
    case 'result':
      if (clue.characters >= MIN_RESULT_CHARACTERS) put(evidence.results, clue.id, clue);
      else evidence.calls.delete(clue.id);
      break;
    case 'edit':
      put(evidence.editedFiles, clue.path, true);
      break;
    case 'memory':
      put(evidence.memoryFiles, clue.path, clue.characters);
      break;
    case 'server-call':
      put(evidence.calledServers, clue.id, true);
      break;
    case 'servers':
      evidence.servers = clue.servers.map((server) => {
        const known = evidence.servers.find(({ id }) => id === server.id);
        return { ...server, name: server.name ?? known?.name ?? null, since: known?.since ?? requests };
      });
      break;
    case 'compaction':
      Object.assign(evidence, emptyEvidence(), { calledServers: evidence.calledServers });
  }
}

/** Whether it is worth looking for calls elsewhere, such as in the subagents' transcripts. */
export function hasUncalledServer({ servers, calledServers }: Evidence): boolean {
  return servers.some(({ id }) => !calledServers.has(id));
}

/** Takes from another context only the servers that it called. */
export function noteCalls(evidence: Evidence, clues: readonly Clue[]): void {
  for (const clue of clues) if (clue.type === 'server-call') note(evidence, clue, 0);
}
