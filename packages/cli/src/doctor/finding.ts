import type { Finding } from '@statusline-kit/hosts';
import { counted } from '../output/report';

export type { Finding };

export interface Section {
  title: string;
  findings: readonly Finding[];
}

const MARKS = { ok: '✓', warning: '!', broken: '✗' };

export function count(sections: readonly Section[], level: Finding['level']): number {
  return sections.flatMap(({ findings }) => findings).filter((finding) => finding.level === level).length;
}

export function formatFinding(finding: Finding): string[] {
  const below = [...(finding.details ?? []), ...(finding.level === 'ok' ? [] : [`→ ${finding.next}`])];
  return [`  ${MARKS[finding.level]} ${finding.text}`, ...below.map((line) => `      ${line}`)];
}

function verdict(sections: readonly Section[]): string {
  const [broken, warnings] = [count(sections, 'broken'), count(sections, 'warning')];
  if (broken + warnings === 0) return 'All is well.';
  const start = broken > 0 ? counted(broken, 'problem') : 'Nothing is broken';
  return warnings > 0 ? `${start}; ${counted(warnings, 'warning')}.` : `${start}.`;
}

export function formatReport(sections: readonly Section[]): string[] {
  return [
    ...sections
      .filter(({ findings }) => findings.length > 0)
      .flatMap(({ title, findings }) => [title, ...findings.flatMap(formatFinding), '']),
    verdict(sections),
  ];
}
