// What the classifier of intents sees of a sentence: its words, its grammatical outline, and its place in the message.
import { toolNamed } from '../supersession/roles.ts';

/** Features share this many rows of weights. Train again after any change to this file. */
export const rows = 1 << 16;

const maxTokens = 60;
const token = /`[^`]*`|"[^"]*"|“[^”]*”|[\p{L}\p{N}_$#]+(?:[.'/:-][\p{L}\p{N}_]+)*\(?|[^\s\p{L}\p{N}]/gu;
/** The words that stand for themselves in an outline. */
const grammar = new Set(
  `a about after again all also always am an and any are as at be because been before but by can cant could did didnt do
  does doesnt dont each every for from had has have he her here his how i id if ill im in instead into is isnt it its ive
  just keep keeps last like many may me might more much must my need never no not now of on one only or our per please
  she should since so some still than that thats the their them then there these they this those to today us want was we
  were weve what whats when where which who whos why will with would yesterday you your`.split(/\s+/),
);

function outlineOf(written: string, word: string, index: number): string {
  if (grammar.has(word) || /^[^\p{L}\p{N}]$/u.test(word)) return word;
  if (/^["“]/.test(word)) return 'QUOTE';
  if (/^\W?\d/.test(word)) return 'NUMBER';
  if (word.endsWith('(')) return 'CALL';
  if (toolNamed(word)) return 'TOOL';
  if (/[`_./#]|\p{Ll}\p{Lu}/u.test(written)) return 'CODE';
  if (index > 0 && /^\p{Lu}/u.test(written)) return 'NAME';
  return `WORD${/(?<=..)(?:ing|ed|ly|(?<![su])s)$/.exec(word)?.[0] ?? ''}`;
}

function read(sentence: string) {
  const written = (sentence.replaceAll('’', "'").match(token) ?? []).slice(0, maxTokens);
  const plain = written.map((each) => each.toLowerCase().replaceAll("'", ''));
  const outline = plain.map((word, index) => outlineOf(written[index] ?? '', word, index));
  const words = plain.map((word, index) => (/^(?:QUOTE|NUMBER|CALL|CODE)$/.test(outline[index] ?? '') ? '' : word));
  return { words: words.map((word, index) => word || (outline[index] ?? '')), outline, asks: /\?\W*$/.test(sentence) };
}

function runsOf(tokens: readonly string[], length: number): string[] {
  const padded = ['<', ...tokens, '>'];
  return padded.slice(length - 1).map((_, start) => padded.slice(start, start + length).join(' '));
}

/** FNV-1a. */
function rowOf(feature: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < feature.length; index++) hash = Math.imul(hash ^ feature.charCodeAt(index), 0x01000193);
  return (hash ^ (hash >>> 16)) & (rows - 1);
}

/** For each sentence of a message, the rows of its features. */
export function featuresOf(sentences: readonly string[]): number[][] {
  const all = sentences.map(read);
  return all.map(({ words, outline, asks }, index) => {
    const [before, after] = [all[index - 1], all[index + 1]];
    const place = `${before ? 'follows' : 'opens'} ${after ? 'leads' : 'closes'}`;
    const mood = `${asks} ${all.some((other, at) => at !== index && other.asks)}`;
    const starts = [...words.keys()].filter((at) => at === 0 || /^(?:[,:;–—-]|so|but|and)$/.test(words[at - 1] ?? ''));
    const groups = {
      word: [...words, ...runsOf(words, 2)],
      stem: words.filter((word) => word.length > 4).map((word) => word.slice(0, 4)),
      outline: [...outline, ...runsOf(outline, 2), ...runsOf(outline, 3)],
      [place]: [mood, ...outline],
      [`start ${asks}`]: starts.map((at) => words[at]),
      clause: starts.flatMap((at) => [2, 3].map((length) => outline.slice(at, at + length).join(' '))),
      length: [`${Math.ceil(Math.log2(words.length + 1))}`],
      before: before ? [...before.outline.slice(0, 1), `${before.asks}`] : [],
      after: after ? [...after.outline.slice(0, 1), `${after.asks}`] : [],
    };
    return [...new Set(Object.entries(groups).flatMap(([group, each]) => each.map((one) => rowOf(`${group}:${one}`))))];
  });
}
