// Words what code says in the model's place so that it keeps the user's directives.
import { type Directive, rulesOf } from '../../feedback/directives.ts';
import { toolNamed } from '../../feedback/supersession/roles.ts';
import { answerDocument } from '../../gate/document/document.ts';
import { repairAll } from '../../gate/repair.ts';
import { admission } from '../wording.ts';

const admissions = [admission, 'I do not know: I have no record of that.', 'That is not on record.'];
const language = /\b(?:[Aa]nswer|[Rr]eply|[Rr]espond|[Ss]peak|[Tt]alk)\w*(?: \w+){0,3} in (?!English)(\p{Lu}\p{Ll}+)/u;

/** The fullest wording that passes the gate, once repaired. Where there is none, the answer is left to the model. */
export function admissionUnder(directives: readonly Directive[]): string | undefined {
  for (const wording of admissions) {
    const kept = wordedUnder(directives, wording);
    if (kept && /not know|record/i.test(kept)) return kept;
  }
  return undefined;
}

/** An English text, repaired to pass the gate. Undefined where it cannot be, or another language is wanted. */
export function wordedUnder(directives: readonly Directive[], wording: string): string | undefined {
  const tongues = directives.flatMap(({ text }) => language.exec(text)?.[1] ?? []);
  if (tongues.some((name) => !toolNamed(name.toLowerCase()) && name !== 'Markdown')) return undefined;
  const { document, remaining } = repairAll(rulesOf(directives), answerDocument(wording), (text) =>
    answerDocument(text),
  );
  return remaining.length === 0 ? document.text : undefined;
}
