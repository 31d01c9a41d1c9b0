export { type AgentsOptions, agents } from './agents';
export { type SkillsOptions, skills } from './skills';
export { type TodosOptions, todos } from './todos';
export { type ToolsOptions, tools } from './tools';
