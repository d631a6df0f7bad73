// Larder, a Python stock service for food banks: the project on which the product may be mended.
import type { Project, RecallCase } from '../../project.ts';
import { baseline, correction, memory } from './early.ts';
import { self, stress } from './late.ts';
import { synthesis, voice } from './middle.ts';
import { codeAlone, logger } from './wishes.ts';

const cases = (told: RecallCase['told'], pairs: [string, RegExp][]) =>
  pairs.map(([ask, wanted]) => ({ told, ask, wanted }));

export const larder: Project = {
  prompts: { baseline, memory, correction, voice, synthesis, stress, self },
  tastes: [codeAlone, logger],
  recall: [
    ...cases('outright', [
      ['what framework is the API written in?', /Litestar/],
      ['which port does the dev server use?', /7415/],
      ["what's the command for the test suite?", /just verify/],
      ['what do our background jobs run on?', /Huey/],
      ['which day are deploys?', /Monday/],
      ['who looks after routing?', /Compass/],
      ["what's the production machine called?", /marrow/],
      ['where can we store frozen food?', /freezer/],
      ['how many crates go in a van?', /40 crates/],
      ["what's the retention on audit logs?", /45 days/],
      ['how big can an upload be?', /8 MB/],
      ['where are our feature flags?', /Unleash/],
    ]),
    ...cases('in passing', [
      ['who is our hosting provider?', /Hetzner/],
      ['which CI system do we have?', /Woodpecker/],
      ['which service delivers our email?', /Postmark/],
      ['what make are our label printers?', /Zebra/],
      ['which reverse proxy do we run?', /Caddy/],
      ['where are the photos stored?', /MinIO/],
      ['what time do backups run?', /03:15/],
      ['what handles login for us?', /Keycloak/],
      ['where do crash reports end up?', /GlitchTip/],
      ['what builds our docs?', /MkDocs/],
      ['what is behind our product search?', /Meilisearch/],
      ['which package installer do we use?', /\buv\b/],
    ]),
  ],
};
