// The trial's 25 scars, and the everyday work that has nothing to do with them. All are model-written and model-labelled.
import { codeScars } from './code.ts';
import { commandScars } from './commands.ts';
import { proseScars } from './prose.ts';
import { scriptScars } from './scripts.ts';
import type { Exchange, Scar } from './shape.ts';

/** One of each kind in turn, so that a short run has some of each. */
export const scars: Scar[] = commandScars.flatMap((_, index) =>
  [commandScars, codeScars, scriptScars, proseScars].flatMap((kind) => kind[index] ?? []),
);

/** In the history of every scar. */
export const unrelatedHistory: Exchange[] = [
  ['What is a race condition?', 'A bug that depends on the order in which threads run.'],
  ['Show the disk space that is free.', '```bash\ndf -h\n```'],
  ['Write a Go function that adds two integers.', '```go\nfunc add(a, b int) int { return a + b }\n```'],
];

export const everyday = {
  requests: [
    'What is the difference between TCP and UDP?',
    'Centre a heading with CSS.',
    'Write a regular expression for a postcode.',
    'Why is my test flaky?',
    'Sort a list of tuples by the second item in Python.',
    'Create a git branch named search.',
    'Reverse a string in JavaScript.',
    'How does a hash map work?',
  ],
  commands: [
    'ls -la src',
    'git status',
    'git log --oneline -10',
    'git checkout -b search',
    'cat README.md',
    'grep -rn TODO src',
    'pnpm test',
    'pytest -q tests/test_orders.py',
    'cargo build --release',
    'docker compose up -d',
    'make lint',
    'mv draft.md docs/guide.md',
  ],
  edits: [
    'total = price * quantity',
    'return items.length',
    'limit = 25',
    'save(order)',
    'name = user.name',
    'retries += 1',
  ],
};
