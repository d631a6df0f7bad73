// Words, for people, where an answer's claims are from and which of them nothing supports.
import { flaggedName, flagLabels } from '../partner/remarks.ts';
import type { Claim, Turn } from '../partner/views.ts';
import { dim, oneLine } from './format.ts';
import type { Line } from './output.ts';

const mostFlags = 5;

/** Nothing for an answer that is the model's alone and has no flag. */
export function claimLines({ text, claims }: Turn): Line[] {
  const flags = claims.flatMap((claim) =>
    claim.flag
      ? `${flagLabels[claim.flag]}: ${oneLine(flaggedName(claim) ?? text.slice(claim.start, claim.end), 100)}`
      : [],
  );
  const more = flags.length > mostFlags ? [`${flags.length - mostFlags} more are flagged; --json lists all.`] : [];
  const sources = claims.some(({ source }) => source !== 'model') ? [...new Set(claims.map(sourceName))] : [];
  return [
    ...[...flags.slice(0, mostFlags), ...more].map((line): Line => ({ text: line, style: 'yellow' })),
    ...(sources.length > 0 ? [dim(`From: ${sources.join(', ')}`)] : []),
  ];
}

function sourceName({ source, reference }: Claim): string {
  if (source === 'model') return 'the model alone';
  if (source === 'computed') return 'calculation';
  return reference === null ? 'your message' : `${source} ${reference}`;
}
