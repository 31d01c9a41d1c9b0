import type { MessagePartId, PartId } from './figures';

export type Label = readonly [full: string, short: string];

export interface Words {
  /** `used` names the one category of a total that cannot be broken down, and `unsorted` its `other` part. */
  labels: Record<PartId | Exclude<MessagePartId, `tool:${string}`> | 'used' | 'unsorted', Label>;
  results(tool: string): string;
  /** Stands for the parts that are not named. */
  more(count: number): string;
  /** What stands between the used tokens and the window. */
  of: string;
  compactsAt(tokens: string): Label;
  /** A window of which nothing has been measured yet. */
  window(tokens: string): string;
  context: string;
  /** These follow a figure. */
  ofUsable: string;
  left: string;
}

export const ENGLISH: Words = {
  labels: {
    system_prompt: ['System prompt', 'System'],
    system_tools: ['System tools', 'Tool defs'],
    mcp_tools: ['MCP tools', 'MCP defs'],
    mcp_instructions: ['MCP instructions', 'MCP info'],
    custom_agents: ['Custom agents', 'Agents'],
    memory_files: ['Memory files', 'Memory'],
    skills: ['Skills', 'Skills'],
    messages: ['Messages', 'Chat'],
    prompts: ['Your prompts', 'Prompts'],
    replies: ["Claude's replies", 'Replies'],
    images: ['Images', 'Images'],
    attachments: ['Attachments', 'Attached'],
    summary: ['Summary', 'Summary'],
    other: ['Other', 'Other'],
    unsorted: ['System and other', 'System+'],
    used: ['Used', 'Used'],
    free_space: ['Free space', 'Free'],
    autocompact_buffer: ['Autocompact buffer', 'Buffer'],
  },
  results: (tool) => `${tool} results`,
  more: (count) => `${count} more`,
  of: ' of ',
  compactsAt: (tokens) => [`compacts at ${tokens}`, `compacts ${tokens}`],
  window: (tokens) => `${tokens} window`,
  context: 'context',
  ofUsable: ' of usable',
  left: ' left',
};

export const KOREAN: Words = {
  labels: {
    system_prompt: ['시스템 프롬프트', '시스템'],
    system_tools: ['시스템 도구', '도구'],
    mcp_tools: ['MCP 도구', 'MCP'],
    mcp_instructions: ['MCP 지침', '지침'],
    custom_agents: ['사용자 에이전트', '에이전트'],
    memory_files: ['메모리 파일', '메모리'],
    skills: ['스킬', '스킬'],
    messages: ['메시지', '대화'],
    prompts: ['내 프롬프트', '프롬프트'],
    replies: ['Claude 응답', '응답'],
    images: ['이미지', '이미지'],
    attachments: ['첨부', '첨부'],
    summary: ['요약', '요약'],
    other: ['기타', '기타'],
    unsorted: ['시스템 및 기타', '시스템+'],
    used: ['사용 중', '사용'],
    free_space: ['남은 공간', '여유'],
    autocompact_buffer: ['자동 압축 버퍼', '버퍼'],
  },
  results: (tool) => `${tool} 결과`,
  more: (count) => `외 ${count}개`,
  of: ' / ',
  compactsAt: (tokens) => [`${tokens}에서 압축`, `압축 ${tokens}`],
  window: (tokens) => `최대 ${tokens}`,
  context: '컨텍스트',
  ofUsable: ' (압축 기준)',
  left: ' 남음',
};
