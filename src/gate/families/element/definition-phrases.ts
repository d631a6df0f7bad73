// The phrasings that ask for, or ban, something on functions, methods and classes.
import type { Check, Scope } from '../../check.ts';
import type { Correction } from '../../compile/correction.ts';
import { type Language, scriptLanguages } from '../../document/language.ts';
import { checkOf } from '../../kind.ts';
import { annotation } from './annotation.ts';
import { decorator } from './decorator.ts';
import { docComment } from './doc-comment.ts';
import { requiredCall } from './required-call.ts';
import { statement } from './statement.ts';
import type { Subject } from './subject.ts';
import { isUnqualified, mentionsOf, subjectsOf } from './wording.ts';

/** A word such as "JSDoc" implies its languages, where the correction names none. */
export function scoped({ scope }: Correction, implied: readonly Language[] | undefined): Scope {
  return scope.languages || !implied ? scope : { ...scope, languages: [...implied] };
}

export const docWords =
  /\b(?:doc[ -]?strings?|(?:js|ts|java|go|rust)docs?(?: comments?| blocks?)?|doc(?:umentation)?[ -]?(?:comments?|blocks?)|(?<=be )documented|document(?= (?:all|every|each|public|exported)\b))\b|\/\/\/(?: comments?| docs?)?/i;
const docLanguages: [RegExp, readonly Language[]][] = [
  [/^[jt]sdoc/i, scriptLanguages],
  [/^javadoc/i, ['java']],
  [/^godoc/i, ['go']],
  [/^(?:rustdoc|\/)/i, ['rust']],
  [/string/i, ['python']],
];

const commentAbove =
  /\b(?<!doc |SAFETY:? )comments?(?= (?:above|before|over|on top of|on) (?:every|each|all) )|(?<=\b(?:every|each) (?:\w+ ){1,4}an? (?:short |one-line )?)comment(?= above|$)/i;

/** Any comment will do here, where `docChecks` asks for the language's own form. */
export function commentAboveChecks(correction: Correction): Check[] {
  return mentionsOf(commentAbove, correction)
    .filter(({ required }) => required)
    .flatMap((mention) => subjectsOf(mention, { ...correction, text: mention.clause }, []))
    .map((subject) => checkOf(docComment, { subject, required: true, anyComment: true }, correction.scope));
}

export function docChecks(correction: Correction): Check[] {
  return mentionsOf(docWords, correction)
    .filter(isUnqualified)
    .filter(({ before }) => !/\b(?:module|file)(?:-level)? $/i.test(before))
    .flatMap((mention) => {
      const { required, match, clause } = mention;
      const isAboutStyle = /\b(?:style|format)\b/i.test(clause) && !/\b(?:every|all|each)\b/i.test(clause);
      const implied = docLanguages.find(([word]) => word.test(match[0]))?.[1];
      const needsNoun = /^document/i.test(match[0]) && !/comment/i.test(match[0]);
      const everything = !required || /\b(?:everything|exports|items?|symbols?|identifiers?|APIs?)\b/i.test(clause);
      const subjects = subjectsOf(
        mention,
        correction,
        needsNoun ? [] : everything ? ['functions', 'classes'] : ['functions'],
      );
      return isAboutStyle
        ? []
        : subjects.map((subject) => checkOf(docComment, { subject, required }, scoped(correction, implied)));
    });
}

const typeWords =
  /\b(?:type[ -]?(?:hint(?:s|ed|ing)?|annotat\w+|signatures?)|(?:inferred |implicit )?return[ -](?:type|annotation)s?(?: (?:annotation|hint)s?)?|(?:param(?:eter)?|arg(?:ument)?) types|(?<!__future__ import )annotations(?= (?:for|on|in|to) )|annotate(?! return types)(?= (?:all|every|each|(?:your |the )?(?:code|func|method|return|param|arg|signature)))|(?<=be (?:fully )?)(?:typed|annotated)|types(?= (?:on|for|to) (?:all|every|each|function|method|param))|(?:untyped|unannotated)(?= (?:func|def|method|param|arg)))\b/i;

export function annotationChecks(correction: Correction): Check[] {
  return mentionsOf(typeWords, correction).flatMap((mention) => {
    const { match, clause } = mention;
    const inverted = /^(?:un|inferred|implicit)/i.test(match[0]);
    const required = mention.required !== inverted;
    const namesType =
      /@\w|`|\b(?:Any|Optional|Union|List|Dict|unknown|variables?|fields?|constants?)\b|\b(?:as|use|for) any\b/.test(
        clause,
      );
    if (
      namesType ||
      /^ [A-Z][a-z]+\b/.test(mention.after) ||
      (!inverted && !isUnqualified(mention)) ||
      (inverted && !required)
    )
      return [];
    const [result, parameters] = [/\breturn/i.test(clause), /\b(?:param|arg)/i.test(clause)];
    const both =
      result === parameters ||
      /\bincluding|hints? and\b/i.test(clause) ||
      (parameters && /\breturn/i.test(correction.text));
    const on = both ? 'both' : result ? 'result' : 'parameters';
    const scope = scoped(correction, /hint/i.test(match[0]) ? ['python'] : undefined);
    return subjectsOf(mention, correction, ['functions']).map((subject) =>
      checkOf(
        annotation,
        { subject: subject.of === 'classes' ? { ...subject, of: 'methods' } : subject, on, required },
        scope,
      ),
    );
  });
}

const decoratorWords =
  /(?<![\w/])@(?<at>[A-Za-z_]\w*(?:\.\w+)*)(?![\w/-])(?<call>\([^()]*\))?|#\[(?!derive)(?<attribute>\w+)\]|(?<word>[A-Za-z_][\w.]*)['"`]? decorator\b/;
const overriding: Subject = { of: 'methods', only: ['overriding'], except: [] };
const moduleWords = /\bfrom (?:the )?['"`]?(?!the\b|now\b|here\b|all\b|every\b)([\w@][\w/-]*(?:\.\w+)*)/;
const standardModules = new Map(
  Object.entries({
    dataclass: 'dataclasses',
    lru_cache: 'functools',
    cache: 'functools',
    final: 'typing',
    pytest: 'pytest',
  }),
);

export function decoratorChecks(correction: Correction): Check[] {
  const decorators = mentionsOf(decoratorWords, correction).flatMap((mention) => {
    const { required, match, clause } = mention;
    const { at, attribute, word, call } = match.groups ?? {};
    const name = at ?? attribute ?? word ?? '';
    const conditional =
      /\b(?:that|which|when|if|instead|views?|handlers?|controllers?|services?|param|returns?)\b/i.test(clause);
    if (required && name === 'Override')
      return [checkOf(decorator, { subject: overriding, name, required }, scoped(correction, ['java']))];
    if (conditional || /^(?:an?|the|this|any|no|one|same|custom)$/i.test(word ?? '')) return [];
    const module = moduleWords.exec(mention.after)?.[1] ?? standardModules.get(name.split('.')[0] ?? '');
    const languages: Language[] = attribute ? ['rust'] : /^[A-Z]/.test(name) ? ['java', 'typescript'] : ['python'];
    return subjectsOf(mention, { ...correction, text: clause }, /\btests?\b/i.test(clause) ? ['functions'] : []).map(
      (subject) => checkOf(decorator, { subject, name, call, module, required }, scoped(correction, languages)),
    );
  });
  const derives = mentionsOf(/\b[dD]erives?[ (`]+((?:[A-Z]\w+(?:`?(?: and | ?\+ ?)`?)?)+)/, {
    ...correction,
    text: correction.text.replace(/(?<=\b[A-Z]\w{1,20}`?), (?:and )?(?=`?[A-Z])/g, ' and '),
  }).flatMap((mention) =>
    subjectsOf(mention, correction, ['classes']).flatMap((subject) =>
      (mention.match[1]?.match(/[A-Z]\w+/g) ?? []).map((name) =>
        checkOf(decorator, { subject, name, derived: true, required: mention.required }, scoped(correction, ['rust'])),
      ),
    ),
  );
  return [...decorators, ...derives];
}

const callWords = /(?<![\w.@])`?([A-Za-z_]\w*(?:\.\w+){0,3})\(\)`?/;
const everyDefinition =
  /\b(?:every|each|all) (?:\w+ )?(?:tests?|functions?|methods?)\b(?! (?:that|which|call|file|suite))|\btests (?:must|should|need|have to)\b/i;
const makesCall = /(?:\b(?:calls?|needs?|gets?|with|add|put|have|without)|^) ?$/i;

export function callChecks(correction: Correction): Check[] {
  return mentionsOf(callWords, correction)
    .filter(({ required, before, clause }) => required && makesCall.test(before) && everyDefinition.test(clause))
    .flatMap((mention) => {
      const call = mention.match[1] ?? '';
      const scope = { ...scoped(correction, /^t\.[A-Z]/.test(call) ? ['go'] : undefined), tests: undefined };
      return subjectsOf(mention, correction, ['functions']).map((subject) =>
        checkOf(requiredCall, { subject, call }, scope),
      );
    });
}

export const tryWords =
  /\btry(?:[ /-]{1,3}(?:catch|except)|[ -](?:statements?|blocks?))\b|(?<=\b(?:in|inside|a) `?)try\b/i;

export function statementChecks(correction: Correction): Check[] {
  const words = [
    ['try', tryWords],
    ['assert', /(?<!\.)\bassert(?:s|ions?)?\b(?![.(_!])/i],
  ] as const;
  return words.flatMap(([name, pattern]) =>
    mentionsOf(pattern, correction)
      .filter(
        ({ required, clause }) =>
          required && !/\b(?:await\w*|calls?|that|which|instead|over|messages?)\b/i.test(clause),
      )
      .flatMap((mention) =>
        subjectsOf(
          mention,
          { ...correction, text: mention.clause },
          /\b(?:every|each) test\b/i.test(mention.clause) ? ['functions'] : [],
        ),
      )
      .filter(({ of }) => of !== 'classes')
      .map((subject) => checkOf(statement, { subject, statement: name }, correction.scope)),
  );
}
