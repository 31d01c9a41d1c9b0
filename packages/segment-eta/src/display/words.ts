import type { Crew } from '../job/job';

/** Times are in whole minutes, where 0 is under a minute. */
export interface Words {
  /** `4 min`, `1 h 10 min`. */
  time(minutes: number): string;
  /** The unit that the low end of a range can leave to the high end. */
  minuteUnit: string;
  underAMinute: string;
  /** `~4 min`. */
  about(time: string): string;
  left(time: string): string;
  soFar(time: string): string;
  doneIn(time: string): string;
  stoppedAfter(time: string): string;
  calls(count: number): string;
  steps(done: number, total: number): string;
  /** `3 agents`. */
  crew(crew: Crew, count: number): string;
  /** `2/5 agents done`. */
  crewDone(crew: Crew, done: number, total: number): string;
  /** `1 agent working`. */
  oneWorking(crew: Crew): string;
  failed(count: number): string;
  unknown(count: number): string;
  noWordFrom(crew: string): string;
  endsAt(clock: string): string;
  endedAt(clock: string): string;
  calculating: string;
  waitingForYou: string;
  waiting: string;
  working: string;
  done: string;
  stopped: string;
}

function timeIn(hourUnit: string, minuteUnit: string, minutes: number): string {
  if (minutes < 60) return `${minutes || '<1'}${minuteUnit}`;
  const hours = `${Math.floor(minutes / 60)}${hourUnit}`;
  return minutes % 60 === 0 ? hours : `${hours} ${minutes % 60}${minuteUnit}`;
}

const EN_CREWS = { agent: 'agent', workflow: 'workflow', teammate: 'teammate', mixed: 'worker' };
const KO_CREWS = { agent: '에이전트', workflow: '워크플로', teammate: '팀원', mixed: '작업' };

export const en: Words = {
  time: (minutes) => timeIn(' h', ' min', minutes),
  minuteUnit: ' min',
  underAMinute: 'under a minute',
  about: (time) => `~${time}`,
  left: (time) => `${time} left`,
  soFar: (time) => `${time} so far`,
  doneIn: (time) => `done in ${time}`,
  stoppedAfter: (time) => `stopped after ${time}`,
  calls: (count) => (count === 1 ? '1 call' : `${count} calls`),
  steps: (done, total) => `${done}/${total} steps`,
  crew: (crew, count) => `${count} ${EN_CREWS[crew]}${count === 1 ? '' : 's'}`,
  crewDone: (crew, done, total) => `${done}/${total} ${EN_CREWS[crew]}s done`,
  oneWorking: (crew) => `1 ${EN_CREWS[crew]} working`,
  failed: (count) => `${count} failed`,
  unknown: (count) => `${count} unknown`,
  noWordFrom: (crew) => `no word from ${crew}`,
  endsAt: (clock) => `ends around ${clock}`,
  endedAt: (clock) => `at ${clock}`,
  calculating: 'calculating',
  waitingForYou: 'waiting for you',
  waiting: 'waiting',
  working: 'working',
  done: 'done',
  stopped: 'stopped',
};

export const ko: Words = {
  time: (minutes) => timeIn('시간', '분', minutes),
  minuteUnit: '분',
  underAMinute: '1분 미만',
  about: (time) => `약 ${time}`,
  left: (time) => `${time} 남음`,
  soFar: (time) => `${time} 경과`,
  doneIn: (time) => `완료 (${time})`,
  stoppedAfter: (time) => `중단됨 (${time})`,
  calls: (count) => `호출 ${count}회`,
  steps: (done, total) => `${done}/${total} 단계`,
  crew: (crew, count) => `${KO_CREWS[crew]} ${count}`,
  crewDone: (crew, done, total) => `${KO_CREWS[crew]} ${done}/${total} 완료`,
  oneWorking: (crew) => `${KO_CREWS[crew]} 진행 중`,
  failed: (count) => `실패 ${count}`,
  unknown: (count) => `알 수 없음 ${count}`,
  noWordFrom: (crew) => `${crew} 소식 없음`,
  endsAt: (clock) => `${clock}쯤 완료 예정`,
  endedAt: (clock) => clock,
  calculating: '계산 중',
  waitingForYou: '응답 대기 중',
  waiting: '대기 중',
  working: '작업 중',
  done: '완료',
  stopped: '중단됨',
};
