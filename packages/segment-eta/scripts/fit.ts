import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import coefficients from '../src/model/coefficients.json';
import { fitJobs } from './fit-jobs';
import { FOLDS, fitTurns } from './fit-turns';
import { readPeople } from './people';

const people = readPeople(process.argv[2], FOLDS, 'npm run eta:fit -- <transcripts folder>');
const [turn, job] = [fitTurns(people), fitJobs(people)];
if (!job)
  console.log('Under two people have a job with workers, so the coefficients for jobs stay as they are.');

const file = fileURLToPath(new URL('../src/model/coefficients.json', import.meta.url));
writeFileSync(file, JSON.stringify({ ...coefficients, turn, job: job ?? coefficients.job }));
const biome = createRequire(import.meta.url).resolve('@biomejs/biome/bin/biome');
execFileSync(process.execPath, [biome, 'format', '--write', file]);
