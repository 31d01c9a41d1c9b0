export { agents } from './agents';
export { skills } from './skills';
export { todos } from './todos';
export { tools } from './tools';
