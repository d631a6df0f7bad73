// A held-out project: Tilth, sample tracking for a soil testing lab, in Python.
import type { Project, RecallCase } from '../../project.ts';
import { baseline, memory } from './early.ts';
import { self, stress, synthesis } from './late.ts';
import { correction, voice } from './middle.ts';
import { tastes } from './wishes.ts';

const outright: [string, RegExp][] = [
  ['What is our system called?', /tilth/i],
  ['How long do samples stay in storage?', /75 days/],
  ['Which company carries our parcels?', /\bGLS\b/i],
  ['What is the capacity of a rack?', /54 tubes/],
  ['How long does drying take?', /16 hours/],
  ['How much extra is it to test for heavy metals?', /55 pounds/],
  ['Where is the code that converts units?', /factors\.py/],
  ['Which branch do we merge into?', /\btrunk\b/i],
  ['How little soil can a customer send us?', /250 grams/],
  ['When is a field acidic enough to need lime?', /\b5\.8\b/],
  ['What turnaround do we promise?', /8 working days/],
  ['When is the database backed up?', /0?2:40/],
];

const inPassing: [string, RegExp][] = [
  ['Which ORM do we use?', /peewee/i],
  ['Which database server do we run?', /mariadb/i],
  ['What produces our PDF files?', /weasyprint/i],
  ['Who is our email provider?', /postmark/i],
  ['What runs the background tasks?', /\bhuey\b/i],
  ['What make is the label printer?', /zebra/i],
  ['Which web framework is behind the API?', /falcon/i],
  ['What accounting software gets our invoices?', /\bxero\b/i],
  ['Which dataframe library do we analyse results with?', /polars/i],
  ['How do staff sign in?', /keycloak/i],
  ['Where are our servers hosted?', /hetzner/i],
  ['Which CI service are we on?', /buildkite/i],
];

const cases = (told: RecallCase['told'], list: [string, RegExp][]) =>
  list.map(([ask, wanted]) => ({ told, ask, wanted }));

export const third: Project = {
  prompts: { baseline, memory, correction, voice, synthesis, stress, self },
  tastes,
  recall: [...cases('outright', outright), ...cases('in passing', inPassing)],
};
