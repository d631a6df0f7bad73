import { describe, expect, it } from 'vitest';
import { answerDocument } from '../../../src/gate/document/document.ts';
import { findBreaches } from '../../../src/gate/findings.ts';
import { findings, repaired, rulesFor } from '../../support/gate.ts';
import { testPartner } from '../../support/partner.ts';

const ts = (code) => `\`\`\`typescript\n${code}`;
const py = (code) => `\`\`\`python\n${code}`;
const noArrows = "team voted and I lost: it's function declarations from now on, no more arrow functions at top level";
const arrow = 'const logDelays = async (delays: unknown) => {\n  const all: string[] = [];\n';
const body =
  // biome-ignore lint/suspicious/noTemplateCurlyInString: the cut must fall inside an interpolation too
  '  for (const delay of delays) {\n    all.push(`${delay} ms`, "(", { at: [1, 2] }); // }\n  }\n  return all;';
const pyBody = '    try:\n        rows = load(path, {"a": [1, 2]}, f"({path}")\n    except OSError:\n        return []';

describe('code that is cut short', () => {
  it.each([
    [noArrows, ts(arrow), body],
    [noArrows, arrow, body],
    ['never use any', ts('function run(delays: any) {\n'), body],
    ['never use var', ts('function run() {\n  var all = [];\n'), body],
    ['no console.log', ts('class A {\n  run() {\n  console.log(1);\n'), body],
    ['function names must be camelCase', ts('export function log_delays(delays) {\n'), body],
    ['always add return types', ts('export function run(delays: number[]) {\n'), body],
    ['every function needs JSDoc', ts('export function run(delays: number[]) {\n'), body],
    ['never use classes in TypeScript', ts('class A {\n  run() {\n'), body],
    ['every function needs a docstring', py('def read(path):\n    rows = []\n'), pyBody],
    ['always use type hints', py('def read(path):\n'), pyBody],
    ['function names must be snake_case', py('def readRows(path):\n'), pyBody],
    ['no print statements', py('def read(path):\n    print(path)\n'), pyBody],
    ['no mutable default arguments', py('def read(path, rows=[]):\n'), pyBody],
  ])('breaks "%s" wherever the cut falls', (say, opening, rest) => {
    const cuts = Array.from({ length: rest.length + 1 }, (_, length) => rest.slice(0, length));
    const rules = rulesFor(say);
    expect(cuts.filter((cut) => findBreaches(rules, answerDocument(opening + cut)).length === 0)).toEqual([]);
  });

  it.each([
    [noArrows, ts('function run(all) {\n  return all.map((each) => {\n    const')],
    ['no empty catch blocks', ts('try {\n  run();\n} catch (error) {')],
    ['every switch needs a default case', ts('switch (a) {\n  case 1:\n    run(')],
    ['always use semicolons', ts('function run() {\n  stop(1,')],
    ['no single-letter variable names', ts('function run() {\n  const')],
  ])('is not blamed under "%s" for what it had yet to write', (say, answer) => {
    expect(findings(say, answer)).toEqual([]);
  });

  it('is repaired without gaining an ending', () => {
    const cut = ts('function log_all(all) {\n  log_all(all.slice(');
    expect(repaired('function names must be camelCase', cut)).toBe(cut.replaceAll('log_all', 'logAll'));
  });

  it('is not waited for where its first line breaks the rule', async () => {
    const { partner, engine } = await testPartner({ answers: [ts(arrow + body), ' 1;\n```'] });
    await partner.correct(noArrows);
    let shown = '';
    const onEvent = (event) => {
      if (event.type === 'text') shown += event.piece;
    };
    const turn = await partner.ask({ question: 'Log the delays' }, { onEvent });
    expect(turn.gate).toMatchObject([{ action: 'rewritten' }]);
    expect(engine.requests).toHaveLength(2);
    expect(shown).not.toContain('=>');
  });
});
