// Matches what a correction mentions against the spoken names of constructs.
import type { Check } from '../../../check.ts';
import type { Correction } from '../../../compile/correction.ts';
import { checkOf } from '../../../kind.ts';
import { type PlaceName, placeNamed } from '../code/places.ts';
import { constructKind, constructs } from '../construct-kind.ts';
import type { Construct, Wording } from '../constructs/construct.ts';
import { sqlFormNames, sqlForms, sqlKind } from '../sql-kind.ts';
import { allowedFunctions } from './names.ts';
import type { Mention, Wishes } from './wishes.ts';

const maxContext = 400;
/** A sentence about what things are called is no ban on the things. */
const aboutNames =
  /\b(?:prefix|suffix|names?|naming|(?:camel|pascal|snake|kebab)[ _-]?case)\b(?<!to (?:a )?name|node:`? prefix)/i;

/** Asked for as often as refused, so that a mere remark on one is no complaint. */
const respectable = new Set(
  `let, enums, interfaces, type aliases for objects, namespaces, named exports, async/await, for loops, while loops, null,
  arrow functions, the function keyword, ES modules, optional chaining, lambdas, f-strings, comprehensions, assert, else,
  match statements, expect, named results, [[ ]] tests, ternaries, switch, classes, @ts-expect-error, generators,
  getters and setters, continue, break, static methods, default parameters, abstract classes, decorators, this,
  @staticmethod, @classmethod, @property, the private keyword, T[], Array<T>, goroutines, *args and **kwargs, rem, em, vh, vw, position: absolute, position: fixed, Optional and Union`.split(
    /,\s+/,
  ),
).add('List, Dict and the other typing aliases');

/** Constructs that can stand in one kind of place only. */
const hasOwnPlace =
  /\b(?:in|inside|inline|key|prop|props|handlers|properties|break|continue|else|nested|labelled)\b|<|\+\+/;

/** "No any in components" is said of their files, types and all, so only a narrower place confines a construct. */
function placeOfConstruct(mentions: Mention[]): PlaceName | undefined {
  const place = placeNamed(mentions.map(({ text }) => text));
  return place === 'components' ? undefined : place;
}

/** The checks, and the unwanted mentions that named no construct. */
export function compileConstructs(
  { unwanted, wanted, allowed, displaced, remarked }: Wishes,
  correction: Correction,
): { checks: Check[]; unclaimed: Mention[] } {
  const context = correction.text.slice(0, maxContext).replace(/\s/g, ' ');
  const says = (pattern: Wording | undefined, { text }: Mention) =>
    !aboutNames.test(text.replace(/\(.*/, '')) &&
    pattern?.test(`${text.replace(/[`"]|(?<!\w)'|'(?!\w)/g, '')} ⟨${context}`);
  const { languages } = correction.scope;
  const meant = languages ?? correction.answer?.blocks.map(({ language }) => language) ?? [];
  const isMeant = (construct: Construct) => construct.languages.some((language) => meant.includes(language));
  const candidates = constructs.filter((construct) => isMeant(construct) || !construct.needsLanguage);

  const isAmong = (mentions: Mention[], { spoken }: Construct) => mentions.some((mention) => says(spoken, mention));
  const tolerated = (construct: Construct) => isAmong([...wanted, ...allowed], construct);
  const doubted = (each: Construct) => isAmong(respectable.has(each.name) ? displaced : remarked, each);
  const stated = candidates.filter((each) => isAmong(unwanted, each) || (doubted(each) && !tolerated(each)));
  const implied = candidates.filter(
    (each) => wanted.some((mention) => says(each.implied, mention)) && !tolerated(each),
  );
  const found = [...new Set([...stated, ...implied])];
  const chosen = languages && found.some(isMeant) ? found.filter(isMeant) : found;
  const placeOf = ({ name, spoken }: Construct) =>
    hasOwnPlace.test(name) ? undefined : placeOfConstruct(unwanted.filter((each) => says(spoken, each)));
  return {
    checks: banConstructs(chosen, correction, placeOf),
    unclaimed: unwanted.filter((mention) => !chosen.some(({ spoken }) => says(spoken, mention))),
  };
}

/** A query is as often in a string as in a block of SQL, so no language narrows these. */
export function compileSql({ unwanted, remarked }: Wishes, { scope, text: whole }: Correction): Check[] {
  const said = [...unwanted, ...remarked].map(({ text }) => text.replace(/^[`"']/, ''));
  return sqlFormNames
    .filter(
      (form) =>
        said.some((text) => sqlForms[form].spoken.test(text)) ||
        sqlForms[form].implied?.test(whole.slice(0, maxContext)),
    )
    .map((form) => checkOf(sqlKind, { form }, { ...scope, languages: undefined }));
}

/** One check for each name, bound to the languages in which it was meant. */
export function banConstructs(
  chosen: readonly Construct[],
  correction: Correction,
  placeOf?: (construct: Construct) => PlaceName | undefined,
): Check[] {
  const { scope } = correction;
  return [...new Set(chosen.map(({ name }) => name))].map((name) => {
    const rows = chosen.filter((construct) => construct.name === name);
    const all = rows.flatMap(({ languages }) => languages);
    const named = all.filter((language) => scope.languages?.includes(language));
    const excepting = rows.some(({ exception }) => exception?.spoken.test(correction.text)) || undefined;
    const onlyIn = rows[0] && placeOf?.(rows[0]);
    const languages = (named.length > 0 ? named : all).filter((each) => onlyIn !== 'JSX' || each !== 'typescript');
    return checkOf(
      constructKind,
      { name, excepting, onlyIn, exceptIn: allowedFunctions(correction) },
      { ...scope, languages },
    );
  });
}
