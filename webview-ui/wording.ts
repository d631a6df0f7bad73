// Numbers, times and labels as the panel words them.
import type { AttachmentLabel, Origin, Outcome } from '../src/partner/views.ts';

export const number = (value: number) => value.toLocaleString('en-US');

export const counted = (count: number, one: string, many = `${one}s`) => `${number(count)} ${count === 1 ? one : many}`;

export const capitalized = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export const shortened = (text: string, limit = 120) =>
  text.length <= limit ? text : `${text.slice(0, limit).replace(/[\ud800-\udbff]$/, '')}…`;

export const bytes = (count: number) =>
  count >= 1e9 ? `${(count / 1e9).toFixed(1)} GB` : `${Math.round(count / 1e6)} MB`;

export const duration = (seconds: number) =>
  seconds < 90 ? `${Math.max(1, Math.round(seconds))}\u00a0s` : `${Math.round(seconds / 60)}\u00a0min`;

export function age(time: number): string {
  const minutes = Math.floor((Date.now() - time) / 60_000);
  if (minutes < 1) return 'just now';
  if (minutes < 60) return `${minutes} min ago`;
  if (minutes < 24 * 60) return `${counted(Math.floor(minutes / 60), 'hour')} ago`;
  if (minutes < 30 * 24 * 60) return `${counted(Math.floor(minutes / (24 * 60)), 'day')} ago`;
  return new Date(time).toLocaleDateString(undefined, { dateStyle: 'medium' });
}

export const dateAndTime = (time: number) =>
  new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export const baseName = (path: string) => path.split(/[\\/]/).findLast(Boolean) ?? path;

export function attachmentName({ kind, path, startLine, endLine }: AttachmentLabel): string {
  if (kind === 'problems' || kind === 'diff' || kind === 'terminal') return `@${kind}`;
  if (kind === 'file') return baseName(path);
  return `${baseName(path)}:${startLine === endLine ? startLine : `${startLine}-${endLine}`}`;
}

export const outcomeNotes: Partial<Record<Outcome, string>> = {
  stopped: 'Stopped.',
  limit: 'The answer reached its length limit.',
};

export const originNames: Record<Origin, string> = {
  told: 'Told',
  corrected: 'Corrected',
  observed: 'Observed',
  reflected: 'Reflected',
  imported: 'Imported',
  agent: 'Noted by an agent',
};
