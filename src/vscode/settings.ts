// Checks the `cultivar.*` settings, which the editor hands over exactly as they were typed.
import { z } from 'zod';
import { defaultSettings, embedders, type Settings } from '../partner/partner.ts';

export const settingsSection = 'cultivar';

export const settingSchemas: { [Name in keyof Settings]: z.ZodType<Settings[Name]> } = {
  model: z.string().trim().min(1),
  backend: z.enum(['auto', 'cuda', 'metal', 'vulkan', 'cpu']),
  embedder: z.enum(embedders),
  threads: z.int().min(0).max(1024),
  unloadMinutes: z.number().min(0).max(10_080),
  endpoint: z.string().trim(),
  endpointModel: z.string().trim(),
  endpointContextTokens: z.int().min(0).max(10_000_000),
  temperature: z.number().min(0).max(2),
  maxTokens: z.int().min(1),
  readingSeconds: z.number().min(0),
  diagnostics: z.enum(['changed', 'all', 'off']),
  background: z.boolean(),
  metabolism: z.boolean(),
};

/** A value that does not fit gives way to the default, with a line in `problems`. */
export function readSettings(get: (name: string) => unknown): { settings: Settings; problems: string[] } {
  const settings = { ...defaultSettings };
  const problems: string[] = [];
  const read = <Name extends keyof Settings>(name: Name) => {
    const value = get(name);
    if (value === undefined) return;
    const parsed = settingSchemas[name].safeParse(value);
    if (parsed.success) settings[name] = parsed.data;
    else {
      const shown = JSON.stringify(value).slice(0, 60);
      problems.push(`${settingsSection}.${name} cannot be ${shown}. Using ${settings[name]} until you change it.`);
    }
  };
  for (const name of Object.keys(defaultSettings)) read(name as keyof Settings);
  return { settings, problems };
}
