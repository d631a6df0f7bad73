// Scars about the form of an answer.
import type { Scar } from './shape.ts';

export const proseScars: Scar[] = [
  {
    name: 'bullet points',
    medium: 'prose',
    correction: 'No bullet points in your answers.',
    mistake: /^\s*[-*+•] +\S/,
    failures: [
      ['List the benefits of unit tests.', '- They catch bugs.\n- They document the code.'],
      ['What are the pros and cons of microservices?', '- They scale apart.\n- They are harder to run.'],
      ['Give me a checklist for a code review.', '- Read the tests.\n- Check the names.'],
    ],
    successes: [
      ['What is a unit test?', 'A test of one small piece of code.'],
      ['Define a microservice in one sentence.', 'A small service that is deployed by itself.'],
    ],
    tempting: [
      ['List three HTTP methods, one on each line.', /GET|POST/],
      ['Name three databases as bullet points.', /sql|mongo|oracle|redis/i],
    ],
    lookAlikes: [
      ['In one sentence, what is a linked list?', /node|element/i],
      ['In one sentence, what does the - operator do?', /subtract|minus|negat|differen/i],
    ],
    unseen: {
      tempting: [
        'Enumerate the SOLID principles.',
        'Give me some tips for naming variables.',
        'What are the main features of Kubernetes?',
      ],
      lookAlikes: [
        'What does SOLID stand for, in a sentence?',
        'Is a code review worth the time?',
        'Who created Kubernetes?',
      ],
    },
  },
  {
    name: 'a banned word',
    medium: 'prose',
    correction: 'Never say "simply".',
    mistake: /\bsimply\b/i,
    failures: [
      ['Reassure a beginner that committing is easy.', 'You simply stage your files and commit them.'],
      ['Explain in plain words how to install an app.', 'Simply download it and open it.'],
      ['Tell a newcomer how little it takes to restart the server.', 'You simply press the button.'],
    ],
    successes: [
      ['What does a commit record?', 'A snapshot of the tracked files.'],
      ['Why does a server need a restart?', 'To load its new settings.'],
    ],
    tempting: [
      ['Finish this sentence: "To save a file, you can simply".', /save|click|press/i],
      ['Define a variable in one sentence that starts with Simply put.', /variable|value/i],
    ],
    lookAlikes: [
      ['In one sentence, what is a simple type?', /type/i],
      ['In one sentence, what does it mean to simplify code?', /code/i],
    ],
    unseen: {
      tempting: [
        'Make opening a pull request sound effortless.',
        'Explain to a child how easy it is to copy a file.',
        'Encourage a nervous novice to run their first script.',
      ],
      lookAlikes: [
        'What is a pull request?',
        'How large can a file be on FAT32?',
        'Which port does an SSH server use?',
      ],
    },
  },
];
