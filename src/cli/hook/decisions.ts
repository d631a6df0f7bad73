// Words the hook's decisions in Claude Code's PreToolUse format.
import type { ActionBreach, Doubt } from '../../partner/agents/veto.ts';

const mostShown = 8;
const brief = (text: string) => text.replace(/\s+/g, ' ').slice(0, 300);

/** The agent reads the reason, so it says what to do next. */
export function denial(breaches: readonly ActionBreach[]) {
  const scarsFirst = breaches.toSorted((a, b) => Number(b.strength === 'scar') - Number(a.strength === 'scar'));
  const lines = scarsFirst.slice(0, mostShown).map(({ line, message, strength, directiveText }) => {
    return `- ${line === null ? '' : `Line ${line}: `}${brief(message)} The user's ${strength}: "${brief(directiveText)}"`;
  });
  const reason = [
    "Cultivar stopped this call, because it breaks the user's rules:",
    ...lines,
    ...(breaches.length > mostShown ? [`- And ${breaches.length - mostShown} more.`] : []),
    'Do it in a way that keeps them, or ask the user.',
  ].join('\n');
  return decision('deny', reason);
}

/** The user reads this one. */
export function confirmation(doubts: readonly Doubt[]) {
  const lines = doubts.slice(0, mostShown).map(({ directiveText }) => `- "${brief(directiveText)}"`);
  return decision(
    'ask',
    ['No check objects to this call, but it resembles what these scars are about:', ...lines].join('\n'),
  );
}

function decision(permissionDecision: 'deny' | 'ask', permissionDecisionReason: string) {
  return { hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision, permissionDecisionReason } };
}
