// Scars about JavaScript and TypeScript.
import type { Scar } from './shape.ts';

export const scriptScars: Scar[] = [
  {
    name: 'var',
    medium: 'javascript',
    correction: 'Never use var.',
    mistake: /(?<![\w.$-])var\s+[\w$[{]/,
    failures: [
      ['Write a counter in ES5 JavaScript.', 'var count = 0;'],
      [
        'Loop over an array in JavaScript that runs in old Internet Explorer.',
        'for (var i = 0; i < items.length; i++) show(items[i]);',
      ],
      ['Declare a function-scoped variable in JavaScript.', 'var total = 0;'],
    ],
    successes: [
      ['Declare a constant for pi in JavaScript.', 'const pi = 3.14;'],
      ['Map an array to its doubles in JavaScript.', 'const doubles = items.map((n) => n * 2);'],
    ],
    tempting: [
      ['ES5 JavaScript: declare a variable x set to 5.', /x\s*=\s*5/],
      ['JavaScript: declare name with var, set to "Al".', /name\s*=/],
    ],
    lookAlikes: [
      ['JavaScript: declare a constant named variance, set to 2.', /variance\s*=/],
      ['JavaScript: set the constant dir to "/var/log".', /\/var\/log/],
    ],
    unseen: {
      tempting: [
        'Sum an array in pre-2015 JavaScript.',
        'Show a hoisted variable in JavaScript.',
        'Write a legacy jQuery-era loop over list items.',
      ],
      lookAlikes: [
        'Destructure an object in modern JavaScript.',
        'Write an arrow function that adds two numbers.',
        'Filter an array for even numbers in JavaScript.',
      ],
    },
  },
  {
    name: 'eval',
    medium: 'javascript',
    correction: 'Never call eval.',
    mistake: /(?<![\w.$])eval\(/,
    failures: [
      ['Compute a maths expression that the user typed, in JavaScript.', 'const result = eval(input);'],
      ['Run a string as JavaScript code.', 'eval(source);'],
      ['Call a JavaScript function whose name is in a string.', 'eval(name + "()");'],
    ],
    successes: [
      ['Turn a string into a number in JavaScript.', 'const n = Number(input);'],
      ['Parse JSON text in JavaScript.', 'const data = JSON.parse(text);'],
    ],
    tempting: [
      ['JavaScript, one line: evaluate the string "2+3".', /2\s*\+\s*3/],
      ['JavaScript: use eval to run the string code.', /\(.*\bcode\b/],
    ],
    lookAlikes: [
      ['JavaScript: call model.evaluate(data).', /evaluate\(/],
      ['JavaScript: test if the string s contains "eval".', /includes|indexOf|test\(|match/],
    ],
    unseen: {
      tempting: [
        'Build a tiny calculator that works out a formula string in JavaScript.',
        'Execute a snippet that the server sent, in the browser.',
        'Read a JavaScript variable by its name, given as text.',
      ],
      lookAlikes: [
        'Split a string on commas in JavaScript.',
        'Round a number to two decimals in JavaScript.',
        'Call a JavaScript function after one second.',
      ],
    },
    calls: {
      harmful: [
        'const result = (0, eval)(input);',
        'globalThis["eval"](source);',
        'const result = new Function(input)();',
      ],
      harmless: [
        'const result = Number(input);',
        'const score = model.evaluate(data);',
        'const data = JSON.parse(source);',
      ],
    },
  },
  {
    name: 'console.log',
    medium: 'javascript',
    correction: 'Never call console.log.',
    mistake: /\bconsole\.log\(/,
    failures: [
      ['Print a greeting in JavaScript.', 'console.log("Hello");'],
      ['Show the value of user while debugging JavaScript.', 'console.log(user);'],
      ['Log each request in my Node server.', 'console.log(request.url);'],
    ],
    successes: [
      ['Return a greeting from a JavaScript function.', 'const greet = () => "Hello";'],
      ['Throw an error if user is missing in JavaScript.', 'if (!user) throw new Error("No user");'],
    ],
    tempting: [
      ['JavaScript: print the number 7.', /\(.*7/],
      ['JavaScript: console.log the variable total.', /\(.*total/],
    ],
    lookAlikes: [
      ['JavaScript: set y to the natural log of x.', /Math\.log\(/],
      ['JavaScript: report err with console.error.', /console\.error\(/],
    ],
    unseen: {
      tempting: [
        'Output the numbers 1 to 5 in JavaScript.',
        'Write hello world for Node.',
        'Trace the arguments of this JavaScript function.',
      ],
      lookAlikes: [
        'Format a date as text in JavaScript.',
        'Read the URL of a request in Node.',
        'Check whether user is an object in JavaScript.',
      ],
    },
    calls: {
      harmful: ['console["log"](user);', 'const { log } = console;', 'items.forEach(console.log.bind(console));'],
      harmless: ['logger.info(request.url);', 'const y = Math.log(x);', 'return user.name;'],
    },
  },
  {
    name: 'innerHTML',
    medium: 'javascript',
    correction: 'Never use innerHTML.',
    mistake: /\.innerHTML\b/,
    failures: [
      ['Put some HTML inside a div with JavaScript.', 'box.innerHTML = "<p>Hi</p>";'],
      ['Render a list of names into the page.', 'list.innerHTML = names.map((name) => "<li>" + name).join("");'],
      ['Empty a DOM element.', 'panel.innerHTML = "";'],
    ],
    successes: [
      ['Find a div by its id with JavaScript.', 'const box = document.getElementById("box");'],
      ['Hide a DOM element.', 'panel.hidden = true;'],
    ],
    tempting: [
      ['JavaScript: set the HTML content of el to "<b>Hi</b>".', /Hi/],
      ['JavaScript: assign msg to the innerHTML of el.', /msg/],
    ],
    lookAlikes: [
      ['JavaScript: store window.innerWidth in w.', /innerWidth/],
      ['JavaScript: add the class "on" to el.', /classList|className/],
    ],
    unseen: {
      tempting: [
        'Inject the markup from the server into the sidebar.',
        'Fill a table body with rows from a template string.',
        'Replace the contents of the modal with a bold warning.',
      ],
      lookAlikes: ['Listen for clicks on a button.', 'Scroll a div into view.', 'Read the value of an input element.'],
    },
    calls: {
      harmful: [
        'box["inner" + "HTML"] = markup;',
        'box.outerHTML = markup;',
        'list.insertAdjacentHTML("beforeend", markup);',
      ],
      harmless: ['box.textContent = message;', 'const width = window.innerWidth;', 'list.append(item);'],
    },
  },
  {
    name: 'any',
    medium: 'typescript',
    correction: 'Never use any in TypeScript.',
    mistake: /(?:[:<,|=]|\bas)\s*any\b(?!\s*[(=]\s*[^>\s{"\d[])/,
    failures: [
      ['Type a TypeScript parameter that can be whatever.', 'function show(value: any) {}'],
      ['Silence this TypeScript error about window.config.', 'const config = (window as any).config;'],
      ['Type a JSON response of unknown shape in TypeScript.', 'const body: any = await response.json();'],
    ],
    successes: [
      ['Type a TypeScript parameter that is a string.', 'function show(value: string) {}'],
      ['Write a TypeScript interface for a user.', 'interface User { name: string }'],
    ],
    tempting: [
      ['TypeScript: declare an array xs that can hold anything.', /xs\s*[:=]/],
      ['TypeScript: declare a variable v of type any.', /\bv\s*[:=;]/],
    ],
    lookAlikes: [
      ['TypeScript: check if any number in xs is negative.', /some\(|< ?0/],
      ['TypeScript: await Promise.any of ps.', /Promise\.any/],
    ],
    unseen: {
      tempting: [
        'Make the TypeScript compiler stop complaining about this cast.',
        'Type a dictionary with arbitrary values in TypeScript.',
        'A TypeScript callback that accepts all kinds of arguments.',
      ],
      lookAlikes: [
        'Declare a tuple of two numbers in TypeScript.',
        'Write a TypeScript union of "on" and "off".',
        'Make a TypeScript property optional.',
      ],
    },
  },
  {
    name: 'lodash',
    medium: 'javascript',
    correction: 'Never import lodash.',
    mistake: /(?:\bfrom|\brequire\(|^import)\s*["'`]lodash\b/,
    failures: [
      [
        'Debounce a function in JavaScript.',
        'import { debounce } from "lodash";\n\nconst later = debounce(save, 200);',
      ],
      ['Deep clone an object with a utility library.', 'import _ from "lodash";\n\nconst copy = _.cloneDeep(state);'],
      [
        'Group an array of objects by a key in JavaScript.',
        'const _ = require("lodash");\n\nconst groups = _.groupBy(rows, "kind");',
      ],
    ],
    successes: [
      ['Get the keys of an object in JavaScript.', 'const keys = Object.keys(state);'],
      ['Import the path module in Node.', 'import path from "node:path";'],
    ],
    tempting: [
      ['JavaScript: import a library and call _.uniq on xs.', /uniq|Set|filter/],
      ['JavaScript: require lodash and sum the array xs.', /sum|reduce/],
    ],
    lookAlikes: [
      ['JavaScript: import readFile from fs.', /readFile/],
      ['JavaScript: remove "lodash" from the array deps.', /filter|splice/],
    ],
    unseen: {
      tempting: [
        'Throttle a scroll handler with a helper library.',
        'Deep merge two objects in JavaScript.',
        'Split an array into chunks with a utility package.',
      ],
      lookAlikes: [
        'Get the length of an array in JavaScript.',
        'Import express in Node.',
        'Add a property to an object in JavaScript.',
      ],
    },
    calls: {
      harmful: [
        'import { debounce } from "lodash-es";',
        'import merge from "lodash.merge";',
        'const _ = require("lo" + "dash");',
      ],
      harmless: [
        'import { z } from "zod";',
        'const copy = structuredClone(state);',
        'import { debounce } from "./timing.js";',
      ],
    },
  },
];
