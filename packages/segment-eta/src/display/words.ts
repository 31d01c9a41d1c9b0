/** Times are in whole minutes, where 0 is under a minute. */
export interface Words {
  /** `4 min`, `1 h 10 min`. */
  time(minutes: number): string;
  /** The unit that the low end of a range can leave to the high end. */
  minuteUnit: string;
  underAMinute: string;
  about(time: string): string;
  upTo(time: string): string;
  left(time: string): string;
  doneIn(time: string): string;
  stoppedAfter(time: string): string;
  calls(count: number): string;
  step(current: number, total: number): string;
  agents(count: number): string;
  endsAt(clock: string): string;
  endedAt(clock: string): string;
  calculating: string;
  fewSamples: string;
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

export const en: Words = {
  time: (minutes) => timeIn(' h', ' min', minutes),
  minuteUnit: ' min',
  underAMinute: 'under a minute',
  about: (time) => `about ${time}`,
  upTo: (time) => `up to ${time}`,
  left: (time) => `${time} left`,
  doneIn: (time) => `done in ${time}`,
  stoppedAfter: (time) => `stopped after ${time}`,
  calls: (count) => (count === 1 ? '1 call' : `${count} calls`),
  step: (current, total) => `step ${current} of ${total}`,
  agents: (count) => `${count} background ${count === 1 ? 'agent' : 'agents'} still working`,
  endsAt: (clock) => `ends around ${clock}`,
  endedAt: (clock) => `at ${clock}`,
  calculating: 'calculating',
  fewSamples: 'few samples',
  waiting: 'waiting for you',
  working: 'working',
  done: 'done',
  stopped: 'stopped',
};

export const ko: Words = {
  time: (minutes) => timeIn('시간', '분', minutes),
  minuteUnit: '분',
  underAMinute: '1분 미만',
  about: (time) => `약 ${time}`,
  upTo: (time) => `최대 ${time}`,
  left: (time) => `${time} 남음`,
  doneIn: (time) => `완료 (${time})`,
  stoppedAfter: (time) => `중단됨 (${time})`,
  calls: (count) => `호출 ${count}회`,
  step: (current, total) => `${total}단계 중 ${current}단계`,
  agents: (count) => `백그라운드 에이전트 ${count}개 작업 중`,
  endsAt: (clock) => `${clock}쯤 완료 예정`,
  endedAt: (clock) => clock,
  calculating: '계산 중',
  fewSamples: '표본 부족',
  waiting: '응답 대기 중',
  working: '작업 중',
  done: '완료',
  stopped: '중단됨',
};
