/** Something that a record adds to the next request. */
export interface ContextEntry {
  /** `fixed` is text that a fixed category already counts. A tool's result belongs to its call. */
  owner: 'prompts' | 'replies' | 'attachments' | 'summary' | 'fixed' | { callId: string };
  /** Bytes follow tokens more closely than characters do, outside English. */
  bytes: number;
  /** Images and documents, whose bytes say little about their tokens. */
  images: number;
  /** A few words that tell it from its like. */
  target: string;
  /** Set for a tool's input. */
  call?: { id: string; name: string };
}

/** The new size of one thing that every request carries, such as a memory file or a server's instructions. */
export interface FixedSize {
  category:
    | 'system_prompt'
    | 'system_tools'
    | 'mcp_tools'
    | 'mcp_instructions'
    | 'custom_agents'
    | 'memory_files'
    | 'skills';
  /** Empty for what the host only ever describes whole. */
  name: string;
  characters: number;
  /** It adds to the earlier size, and does not replace it. */
  isAdded?: boolean;
}

/** A request, as its response reports it. */
export interface RequestSize {
  total: number;
  output: number;
  bytesPerToken: number;
}

/** What one record does to the model's context. */
export interface ContextChange {
  /** The record's id, where it has one. A host can write a record twice. */
  id: string | null;
  at: number | null;
  /** A compaction has emptied the context. */
  isEmptied: boolean;
  entries: ContextEntry[];
  fixed: FixedSize[];
  request: RequestSize | null;
  /** Set for a prompt. One that follows the same record as an earlier prompt has replaced it, by a rewind. */
  prompt: { follows: string | null } | null;
}

/** An MCP server whose tools every request carries. */
interface LoadedServer {
  /** As the names of its tools spell it. */
  id: string;
  /** As the user knows it, where the record says. */
  name: string | null;
  characters: number;
}

/** What a record tells the advice of `statusline context`. No refresh works these out. */
export type Clue =
  | {
      type: 'call';
      id: string;
      /** `search` is any other tool that can be asked for less. */
      kind: 'file' | 'shell' | 'search';
      /** Set when the result is one file's text. */
      path: string | null;
      /** It asks for chosen lines or for a diff, so the model wants all of the result. */
      isExcerpt?: boolean;
    }
  /** Results with the same text have the same `digest`. */
  | { type: 'result'; id: string; characters: number; digest: string; isDiff: boolean }
  | { type: 'edit'; path: string }
  | { type: 'server-call'; id: string }
  | { type: 'servers'; servers: LoadedServer[] }
  | { type: 'memory'; path: string; characters: number }
  | { type: 'compaction' };
