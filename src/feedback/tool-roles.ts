// Tells recall what the tools in a fact are for, so that "which database" finds a fact that only says Cassandra.
import { termsOf } from '../memory/terms.ts';
import { type Role, roles, toolNamed } from './supersession/roles.ts';

/** Alone, these are as often said with no tool in mind. */
const vague = new Set(
  termsOf(`test build data format style date log web api app image state language write message event error
  object source git doc chat chart hash http client system job manager package python unit browser domain feature`),
);
const mostRoles = 3;

/** The roles that a question names best. */
export function rolesAskedIn(question: string): Role[] {
  const asked = termsOf(question);
  const named = roles
    .map((role) => ({ role, terms: termsOf(role.name).filter((term) => asked.includes(term)) }))
    .filter(({ terms }) => terms.length > 1 || terms.some((term) => !vague.has(term)));
  return named
    .sort((a, b) => b.terms.length - a.terms.length)
    .slice(0, mostRoles)
    .map(({ role }) => role);
}

/** The words for the role of each tool that the text names. */
export function rolesIn(text: string): string[] {
  const words = text.toLowerCase().match(/[a-z0-9+#]+(?:[.-][a-z0-9]+)*/g) ?? [];
  const names = words.flatMap((word, index) => [word, `${word} ${words[index + 1] ?? ''}`]);
  return [...new Set(names.flatMap((name) => toolNamed(name)?.role.name ?? []))];
}
