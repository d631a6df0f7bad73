import { describe, expect, it } from 'vitest';
import { findings, repaired } from '../../support/gate.ts';
import { testPartner } from '../../support/partner.ts';

const open = '```typescript\n';
const ts = (code) => `${open}${code}\n\`\`\``;
const ban = 'leave comments out of your code in general, I just end up deleting them';
const doc = '/**\n * Returns the value.\n */\n';
const code = 'export function get() {\n  return 1;\n}';
const both = ts(doc + code.replace('1;', '1; // one'));

describe('a ban on comments', () => {
  it.each([ban, 'no comments', 'no comments, not even JSDoc'])('takes doc comments too after "%s"', (say) => {
    expect(repaired(say, both)).toBe(ts(code));
  });

  it.each([
    [['no inline comments']],
    [['no comments, JSDoc is fine']],
    [[ban, 'JSDoc on every exported function']],
    [['JSDoc on every exported function', ban]],
  ])('keeps doc comments after %j', (said) => {
    expect(repaired(said, both)).toBe(ts(doc + code));
    expect(findings(said, ts(doc + code))).toEqual([]);
  });

  it('does not give way to a rule for another language', () => {
    expect(repaired([ban, 'every Python function needs a docstring'], both)).toBe(ts(code));
  });

  it.each([
    ['JSDoc on every exported function', ts(code)],
    ['put a comment above every function', ts(`// Gets\n// one.\n${code}`)],
    ['every exported function needs a doc comment', '```go\nfunc Get() {}\n```'],
  ])('settles with "%s"', (say, answer) => {
    expect(findings([ban, say], repaired([ban, say], answer))).toEqual([]);
  });

  it('keeps what a licence or a tool needs', () => {
    expect(findings(ban, ts(`/**\n * @license MIT\n */\n/// <reference types="node" />\n${code}`))).toEqual([]);
  });

  it.each([
    [`${doc}export function getField(`, 'export function getField('],
    ['run();\n/**\n * Returns the', 'run();\n'],
    ['run();\n/**', 'run();\n'],
    ['class A {\n  /**\n   * Gets (a', 'class A {\n'],
    ['function a() {\n  run(1, // the fir', 'function a() {\n  run(1,'],
  ])('holds in an answer cut at %j', (cut, left) => {
    expect(repaired(ban, open + cut)).toBe(open + left);
  });

  it('stops the model in a doc comment, and bars another there', async () => {
    const { partner, engine } = await testPartner({ answers: [both, `${code}\n\`\`\``] });
    await partner.correct(ban);
    expect((await partner.ask({ question: 'Write get' })).text).toBe(ts(code));
    expect(engine.requests[1]).toMatchObject({ answerStart: open, avoid: ['/*', '//'] });
  });

  it('deletes the comment of a model that insists', async () => {
    const answers = Array(9).fill(({ answerStart = '' }) => both.slice(answerStart.length));
    const { partner, engine } = await testPartner({ answers });
    await partner.correct(ban);
    expect((await partner.ask({ question: 'Write get' })).text).toBe(ts(code));
    expect(engine.requests).toHaveLength(4);
  });
});
