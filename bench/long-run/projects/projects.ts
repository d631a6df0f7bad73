// The projects, by the name that `--only` takes.
import type { Project } from '../project.ts';
import { larder } from './larder/larder.ts';
import { second } from './second/second.ts';
import { third } from './third/third.ts';

export const projects: Record<string, Project> = {
  larder,
  second,
  third,
};
