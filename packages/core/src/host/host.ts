import type { Env, Files, Host, HostStatus } from '../api/context';
import { isFields, mergeFields } from '../api/fields';
import type { Input } from '../api/input';
import type { Fields } from '../api/transcript';
import { isAlive } from '../runner/alive';
import type { Derive } from '../state/derive';
import { claudeDir } from '../state/paths';
import { listWindows } from '../windows/list';
import type { WindowRecord } from '../windows/record';
import { accountOf } from './account';
import { settingsFiles } from './settings-files';
import { hostPid, isOfEndedProcess, readStatus, statusFile } from './status';

function readSettings(env: Env, projectDir: string | null, files: Files): Fields {
  const { own, managed } = settingsFiles(env, projectDir, files);
  const layers = [...own, ...managed].map((file) => files.json(file));
  return layers.filter(isFields).reduce(mergeFields, {});
}

/** Each file is read at most once, and only when asked for. */
export function openHost(input: Input, env: Env, files: Files, derive: Derive): Host {
  const configDir = claudeDir(env);
  const pid = hostPid(env);
  let settings: Fields | undefined;
  let status: HostStatus | null | undefined;
  return {
    configDir,
    settings() {
      const { project_dir: projectDir } = input.workspace;
      settings ??= derive<Fields>(`settings ${configDir}\0${projectDir}`, (read) =>
        readSettings(env, projectDir, read),
      );
      return settings;
    },
    status() {
      if (pid === null) return null;
      if (status === undefined) status = readStatus(files.json(statusFile(configDir, pid)), input.session_id);
      return status;
    },
    isOpen() {
      if (pid === null || !isAlive(pid)) return false;
      const file = files.json(statusFile(configDir, pid));
      return isFields(file) && file.sessionId === input.session_id && !isOfEndedProcess(file, pid);
    },
    account: () => accountOf(env, derive),
    otherWindows() {
      // After `/clear`, this window's record has the old session for a moment. Two windows can also share a session.
      const isOwn = ({ pid: other, summary }: WindowRecord): boolean =>
        other !== null && pid !== null ? other === pid : summary.id === input.session_id;
      return listWindows(env, Date.now(), isOwn);
    },
  };
}

/** The host's `statusLine.padding`, which it takes from each side of the row. */
export function paddingOf(host: Host): number {
  const { statusLine } = host.settings();
  const padding = isFields(statusLine) ? statusLine.padding : 0;
  return typeof padding === 'number' && padding > 0 ? Math.floor(padding) : 0;
}
