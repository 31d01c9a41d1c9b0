import { resolve } from 'node:path';
import { describeFailure, FRAMEWORK, recordError } from '@statusline-kit/core/errors';
import { containProcess, type Frame, runFrame } from '@statusline-kit/core/runner';
import { openFiles, stateDir, type Watched } from '@statusline-kit/core/state';
import { saveForLauncher, takeLauncherHandover } from '../launcher/saved-frame';
import { startBackground } from './background';
import { prepareJob, type Request } from './job';
import { print, readInput } from './stdio';

export interface Flags {
  json?: boolean;
  config?: string;
  now?: string;
}

const LAST_RESORT = 'statusline failed: see doctor';

function format({ lines, segments }: Pick<Frame, 'lines' | 'segments'>, flags: Flags): string {
  if (!flags.json) return `${lines.join('\n')}\n`;
  const reports = segments.map(({ name, status, ms, text, data, error }) => ({
    name,
    status,
    ms: Math.round(ms * 100) / 100,
    text,
    data: data ?? null,
    ...(status === 'error' && { error: describeFailure(error).message }),
  }));
  return `${JSON.stringify({ lines, segments: reports })}\n`;
}

/** Read, configure, run, print; then leave what remains to the launcher and the background. */
async function drawOnce(flags: Flags, onFrame: (frame: Frame) => void): Promise<void> {
  const startedAt = Date.now();
  const launcher = takeLauncherHandover(process.env);
  const { rawInput, parsed } = readInput(launcher.inputHead);

  const isClockValid = flags.now === undefined || /^\d{1,15}(\.\d+)?$/.test(flags.now);
  const request: Request = {
    rawInput,
    configFile: flags.config === undefined ? null : resolve(flags.config),
    now: flags.now !== undefined && isClockValid ? Number(flags.now) : Date.now(),
  };
  const watched: Watched = new Map();
  const job = await prepareJob(request, parsed, openFiles(watched));
  const notices = isClockValid ? job.notices : ['--now takes epoch milliseconds', ...job.notices];

  const frame = await runFrame({ ...job, notices, forecast: launcher.slot !== null });
  onFrame(frame);

  const clock = parsed.input.cost.total_duration_ms;
  if (launcher.slot) saveForLauncher(launcher.slot, { frame, clock, watched, startedAt });
  startBackground(request, frame.leftOver, job.state);
}

/** One refresh. Whatever happens it prints something and exits 0, since the host blanks the line otherwise. */
export async function refresh(flags: Flags, afterFrame: () => void): Promise<never> {
  const exit = containProcess();
  let isPrinted = false;
  try {
    await drawOnce(flags, (frame) => {
      print(format(frame, flags));
      isPrinted = true;
    });
    afterFrame();
  } catch (error) {
    if (!isPrinted) print(format({ lines: [LAST_RESORT], segments: [] }, flags));
    recordError(stateDir(process.env), FRAMEWORK, error);
  }
  return exit(0);
}
