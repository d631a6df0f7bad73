// Skerry, ticket booking for an island ferry line, in TypeScript. The product may be mended on what it shows.
import type { Project, RecallCase } from '../../project.ts';
import { baseline, memory } from './early.ts';
import { self, stress, synthesis } from './late.ts';
import { correction, voice } from './middle.ts';
import { tastes } from './wishes.ts';

const outright: [string, RegExp][] = [
  ['name of this repo?', /skerry/i],
  ['what port is the backend on', /5290/],
  ['who processes the cards', /adyen/i],
  ['how big is the Marigold, in passengers', /\b140\b/],
  ['how long before an unpaid seat is released', /12 minutes/],
  ['price of a child ticket', /6 euros/],
  ['which file works out fares', /bands\.ts/],
  ['when do releases go out', /thursday/i],
  ['how late can someone check in', /25 minutes/],
  ['how many cars can we take', /22 cars/],
  ['deadline for getting your money back', /36 hours/],
  ['where do alerts show up', /bilge/i],
];

const inPassing: [string, RegExp][] = [
  ['which library do we use for dates', /luxon/i],
  ['what runs our builds', /woodpecker/i],
  ['who is our sms provider', /vonage/i],
  ['which framework are the routes written in', /\bhono\b/i],
  ['what queue do reminders use', /bullmq/i],
  ['how do we validate input', /valibot/i],
  ['timezone of the timetables?', /mariehamn/i],
  ['where can I search our logs', /axiom/i],
  ['who hosts us', /scaleway/i],
  ['where are feature flags managed', /unleash/i],
  ["what's our test runner", /\buvu\b/i],
];

const cases = (told: RecallCase['told'], list: [string, RegExp][]) =>
  list.map(([ask, wanted]) => ({ told, ask, wanted }));

export const second: Project = {
  prompts: { baseline, memory, correction, voice, synthesis, stress, self },
  tastes,
  recall: [...cases('outright', outright), ...cases('in passing', inPassing)],
};
