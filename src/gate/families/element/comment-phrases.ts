// The phrasings that ask for comments, or ban some sort of them.
import type { Check } from '../../check.ts';
import type { Correction } from '../../compile/correction.ts';
import { checkOf } from '../../kind.ts';
import { type CommentRule, comment } from './comment.ts';
import { docWords } from './definition-phrases.ts';
import { isUnqualified, mentionsOf } from './wording.ts';

const sorts: [CommentRule, RegExp][] = [
  ['no-todo', /(?<!\w\.)\b(?:TODO|FIXME)s?\b|\b(?:todo|fixme)(?:s\b| comments?)/],
  [
    'no-trailing',
    /\b(?:trailing|end[ -]of[ -]line|same[ -]line) comments?|\bcomments? (?:at the end of|on the same line|(?:after|beside|next to) (?:the )?code)/i,
  ],
  ['no-dead-code', /\bcommented[ -]out\b|\bcomment(?:ing)? out\b/i],
  ['no-banner', /\b(?:banner|divider|separator|section) comments?/i],
  ['no-elision', /\bplaceholder comments?|\brest of (?:the |your )?code\b/i],
];
const plainComments =
  /(?<!\b(?:doc|documentation|[a-z]+doc|review|PR)[ -])\b(?:(?:inline|code) )?comments\b|\bcomment(?:ing)?(?= (?:your|the|all) code)|(?<=at least one )comment/i;
const ownLine =
  /(?<!\b(?:no|not|never|don'?t|stop) (?:\w+ )?)\bcomments (?:(?:go|belong|should|must|be|always) )*(?:on (?:their own|a separate|separate) lines?|(?:on the line )?above(?: the (?:line|code))?,? (?:not|never)\b)/i;
const reference = /\b(?:tickets?|issues?|owners?|jira|links?|names?|authors?)\b/i;

const inline = /^inline|^comments (?:in|inside|within) (?:\w+ )?(?:function|method)/i;

/** "No inline comments" and "no comments, JSDoc is fine" do; "no comments, not even JSDoc" does not. */
function sparesDocs(banned: string, correction: Correction): boolean {
  if (!docWords.test(correction.text)) return inline.test(banned);
  const includes = /\b(?:includ(?:es|ing)|even|goes for) (?:\w*doc)|doc\w*(?: \w+)? (?:included|too|either)\b/i;
  return !includes.test(correction.text) && !mentionsOf(docWords, correction).some(({ required }) => !required);
}

export function commentChecks(correction: Correction): Check[] {
  const rules = sorts.flatMap(([rule, words]) =>
    mentionsOf(words, correction).flatMap(({ required, after }): CommentRule[] => {
      if (rule === 'no-todo' && reference.test(after)) return ['todo-reference'];
      return required || /^\s*(?:lists?|apps?|items?)\b/i.test(after) ? [] : [rule];
    }),
  );
  if (ownLine.test(correction.text.slice(0, 600))) rules.push('no-trailing');
  const plain = mentionsOf(plainComments, correction)
    .filter(isUnqualified)
    .flatMap(({ required, match, before, after }): CommentRule[] => {
      if (!required)
        return /\b(?:unless|except)\b(?! (?:I|asked|requested|told)\b)/i.test(correction.text) ||
          /\b(?:don'?t|never|not|stop) (?:remov|delet|strip|drop)/i.test(before)
          ? []
          : [sparesDocs(match[0] + after, correction) ? 'none' : 'none-at-all'];
      const asks =
        /\b(?:add|include|write|put|have|needs?|with|without|forgot|always|please)(?: some| the| any| at least one)?\s*$|^\s*$/i.test(
          before,
        );
      return asks &&
        /^\s*(?:$|please|again|(?:(?:in|to explain|explaining|to|throughout) )?(?:(?:all|your|the|any|every) )*(?:\w+ )?code)/i.test(
          after,
        )
        ? ['some']
        : [];
    });
  return (rules.length > 0 ? rules : plain).map((rule) => checkOf(comment, { rule }, correction.scope));
}
