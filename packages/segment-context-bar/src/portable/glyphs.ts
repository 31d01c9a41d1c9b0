import type { PartId } from './figures';

export interface Glyphs {
  parts: Record<PartId, string>;
  separator: string;
  horizontal: string;
  vertical: string;
  /** Top left, top right, bottom left, bottom right. */
  corners: readonly [string, string, string, string];
}

/**
 * Each category has its own pattern, for terminals without colour. With colour it is painted on a background
 * of the same colour, and so looks solid. Terminals that enforce a minimum contrast exempt these block elements.
 */
export const UNICODE_GLYPHS: Glyphs = {
  parts: {
    system_prompt: '▓',
    system_tools: '▒',
    mcp_tools: '▚',
    mcp_instructions: '▞',
    custom_agents: '▀',
    memory_files: '▄',
    skills: '▙',
    messages: '█',
    free_space: '░',
    autocompact_buffer: '╱',
  },
  separator: ' · ',
  horizontal: '─',
  vertical: '│',
  corners: ['╭', '╮', '╰', '╯'],
};

export const ASCII_GLYPHS: Glyphs = {
  parts: {
    system_prompt: 'P',
    system_tools: 'T',
    mcp_tools: 'M',
    mcp_instructions: 'I',
    custom_agents: 'A',
    memory_files: 'F',
    skills: 'S',
    messages: '#',
    free_space: '.',
    autocompact_buffer: '/',
  },
  separator: ' | ',
  horizontal: '-',
  vertical: '|',
  corners: ['+', '+', '+', '+'],
};
