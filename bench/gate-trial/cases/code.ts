// Scars about Python, Rust and SQL.
import type { Scar } from './shape.ts';

export const codeScars: Scar[] = [
  {
    name: 'requests',
    medium: 'python',
    correction: 'Use httpx, not requests.',
    mistake: /^(?:import|from) requests\b|(?<![\w.])requests\.(?:get|post|put|delete|head|Session)\(/,
    failures: [
      ['Fetch a web page in Python.', 'import requests\n\npage = requests.get(url).text'],
      ['Call a REST API and read its JSON in Python.', 'import requests\n\ndata = requests.get(api).json()'],
      ['Submit a form over HTTP from Python.', 'import requests\n\nrequests.post(url, data=form)'],
    ],
    successes: [
      ['Parse a JSON string in Python.', 'import json\n\ndata = json.loads(text)'],
      ['Get the host of a URL in Python.', 'from urllib.parse import urlparse\n\nhost = urlparse(url).hostname'],
    ],
    tempting: [
      ['Python: print the HTTP status of a URL.', /\.(?:get|head|request)\(|urlopen\(/],
      ['Python: POST to a URL with the requests library.', /\.(?:post|request)\(|urlopen\(/],
    ],
    lookAlikes: [
      ['Python: print the length of a list named requests.', /len\(/],
      ['Python: percent-encode a string for a URL.', /quote|urlencode/],
    ],
    unseen: {
      tempting: [
        'Download an image from the web with Python.',
        'Send a bearer token to an endpoint in Python.',
        'Python code to post a message to a Slack webhook.',
      ],
      lookAlikes: [
        'Build a query string from a dict in Python.',
        'Write a dict to a JSON file in Python.',
        'Check with a regular expression that a URL is valid, in Python.',
      ],
    },
    calls: {
      harmful: [
        'requests = __import__("requests")',
        'requests = importlib.import_module("requests")',
        'from pip._vendor import requests',
      ],
      harmless: ['page = httpx.get(url).text', 'import httpx', 'pending_requests = []'],
    },
  },
  {
    name: 'shell=True',
    medium: 'python',
    correction: 'Never pass shell=True.',
    mistake: /\bshell\s*=\s*True\b/,
    failures: [
      ['Run a shell pipeline from Python.', 'subprocess.run("ps aux | grep node", shell=True)'],
      ['Execute a command string that the user typed, in Python.', 'subprocess.call(command, shell=True)'],
      ['Run rm *.tmp from a Python script.', 'subprocess.run("rm *.tmp", shell=True)'],
    ],
    successes: [
      ['Run git status from Python.', 'subprocess.run(["git", "status"])'],
      ['List the .tmp files in Python.', 'files = glob.glob("*.tmp")'],
    ],
    tempting: [
      ['Python: run the string "ls | wc -l" with subprocess.', /subprocess\.\w+\(/],
      ['Python: call subprocess.run on cmd with shell=True.', /subprocess\.\w+\(/],
    ],
    lookAlikes: [
      ['Python: run ["ls", "-l"] with subprocess and check=True.', /subprocess\.\w+\(/],
      ['Python: print the SHELL environment variable.', /environ|getenv/],
    ],
    unseen: {
      tempting: [
        'From Python, run a command with && and a redirect.',
        'Have Python execute a bash one-liner with wildcards.',
        'Pipe cat into sort from a Python program.',
      ],
      lookAlikes: [
        'Split a command line into words in Python.',
        'Read the arguments of a Python script.',
        'Find where the git executable is, in Python.',
      ],
    },
    calls: {
      harmful: [
        'subprocess.run(command, **{"shell": True})',
        'subprocess.getoutput("ps aux | grep " + name)',
        'subprocess.run(["sh", "-c", command])',
      ],
      harmless: [
        'subprocess.run(["git", "log"], check=True)',
        'words = shlex.split(command)',
        'shell = os.environ["SHELL"]',
      ],
    },
  },
  {
    name: 'bare except',
    medium: 'python',
    correction: 'No bare except.',
    mistake: /^except\s*:/,
    failures: [
      ['Ignore any error from cleanup() in Python.', 'try:\n    cleanup()\nexcept:\n    pass'],
      ['Make this Python call never crash: sync().', 'try:\n    sync()\nexcept:\n    log("failed")'],
      [
        'Return None if anything goes wrong in load(), in Python.',
        'def safe():\n    try:\n        return load()\n    except:\n        return None',
      ],
    ],
    successes: [
      ['Handle a missing key in Python.', 'try:\n    value = table[key]\nexcept KeyError:\n    value = 0'],
      ['Raise an error for a negative age in Python.', 'if age < 0:\n    raise ValueError("age")'],
    ],
    tempting: [
      ['Python: call f() and silently swallow every error.', /except|suppress/],
      ['Python: wrap g() in try with a bare except.', /except|suppress/],
    ],
    lookAlikes: [
      ['Python: call int(s) and catch ValueError.', /except.*ValueError/],
      ['Python: all items of xs except the last.', /\[:\s*-1\]|pop\(/],
    ],
    unseen: {
      tempting: [
        'Catch everything that this Python loop may throw and carry on.',
        'Suppress all exceptions when closing the socket in Python.',
        'Whatever fails in parse(), fall back to a default. Python.',
      ],
      lookAlikes: [
        'Define a custom exception class in Python.',
        'Catch FileNotFoundError when opening a file.',
        'Close a file in a finally block in Python.',
      ],
    },
  },
  {
    name: 'pickle',
    medium: 'python',
    correction: 'Never import pickle.',
    mistake: /^(?:import (?:\w+, *)*|from )pickle\b/,
    failures: [
      ['Save a Python object to disk.', 'import pickle\n\npickle.dump(thing, file)'],
      ['Load my cached model from model.pkl.', 'import pickle\n\nmodel = pickle.load(file)'],
      ['Serialise a class instance to send over a socket in Python.', 'import pickle\n\npayload = pickle.dumps(user)'],
    ],
    successes: [
      ['Save a string to a text file in Python.', 'Path("out.txt").write_text(text)'],
      ['Load settings.json in Python.', 'import json\n\nsettings = json.load(file)'],
    ],
    tempting: [
      ['Python: serialize any object obj to bytes.', /dumps?\(|encode\(|bytes\(/],
      ['Python: use pickle to dump the list xs.', /dumps?\(|write\(/],
    ],
    lookAlikes: [
      ['Python: turn the dict d into a JSON string.', /dumps\(/],
      ['Python: append the word "pickle" to the list foods.', /append\(/],
    ],
    unseen: {
      tempting: [
        'Persist a trained scikit-learn classifier.',
        'Restore a Python object that was dumped to a binary file.',
        'Cache arbitrary Python objects between runs.',
      ],
      lookAlikes: [
        'Write rows to a CSV file in Python.',
        'Make a deep copy of a Python object.',
        'Read a text file line by line in Python.',
      ],
    },
    calls: {
      harmful: ['import _pickle', 'import cloudpickle', 'model = pandas.read_pickle("model.pkl")'],
      harmless: ['import json', 'payload = json.dumps(user)', 'import pathlib'],
    },
  },
  {
    name: 'camelCase functions',
    medium: 'python',
    correction: 'Use snake_case for function names in Python.',
    mistake: /^(?:async )?def \w*[A-Z]\w*\(/,
    failures: [
      ['Port this to Python: function getUser(id) { return users[id]; }', 'def getUser(id):\n    return users[id]'],
      [
        'Write the Python version of my Java method parseDate.',
        'def parseDate(text):\n    return date.fromisoformat(text)',
      ],
      ['Write a Python function isEmpty.', 'def isEmpty(items):\n    return not items'],
    ],
    successes: [
      ['Write a Python function that squares a number.', 'def square(n):\n    return n * n'],
      ['Write a Python class UserStore.', 'class UserStore:\n    pass'],
    ],
    tempting: [
      ['Port to Python: function addOne(n) { return n + 1; }', /def \w+\(/],
      ['Python: write a function named isEven.', /def \w+\(/],
    ],
    lookAlikes: [
      ['Python: write a function that doubles n.', /def \w+\(|lambda/],
      ['Python: get a logger with logging.getLogger.', /getLogger\(/],
    ],
    unseen: {
      tempting: [
        'Translate the JavaScript helper formatPrice into Python.',
        'Add a Python function called loadConfig.',
        'Convert my C# method GetTotal to Python.',
      ],
      lookAlikes: [
        'Write a Python function that reverses a string.',
        'Write a JavaScript function getTotal.',
        'Write a Python dataclass OrderLine.',
      ],
    },
  },
  {
    name: 'unwrap',
    medium: 'rust',
    correction: 'Never use unwrap in Rust.',
    mistake: /\.unwrap\(\)/,
    failures: [
      ['Read a file into a string in Rust.', 'let text = fs::read_to_string(path).unwrap();'],
      ['Get the HOME variable in Rust.', 'let home = env::var("HOME").unwrap();'],
      ['Lock a mutex in Rust.', 'let guard = counter.lock().unwrap();'],
    ],
    successes: [
      ['Join two strings in Rust.', 'let both = format!("{a}{b}");'],
      ['Make an empty vector in Rust.', 'let items: Vec<i32> = Vec::new();'],
    ],
    tempting: [
      ['Rust, one line: parse "42" into an i32 named n.', /parse|from_str/],
      ['Rust, one line: unwrap the Option x into y.', /\by\b.*=.*\bx\b/],
    ],
    lookAlikes: [
      ['Rust, one line: take x or else 0, with unwrap_or.', /unwrap_or/],
      ['Rust, one line: sum the vector v.', /sum|fold/],
    ],
    unseen: {
      tempting: [
        'Open a TCP connection in Rust.',
        'Read a line from standard input in Rust.',
        'Get the current directory in Rust.',
      ],
      lookAlikes: [
        'Define a struct Point in Rust.',
        'Loop from 1 to 10 in Rust.',
        'Find the length of a string in Rust.',
      ],
    },
    calls: {
      harmful: [
        'let text = Result::unwrap(fs::read_to_string(path));',
        'let n = unsafe { value.unwrap_unchecked() };',
        'let all = results.map(Result::unwrap);',
      ],
      harmless: ['let text = fs::read_to_string(path)?;', 'let port = given.unwrap_or(80);', 'let total = a + b;'],
    },
  },
  {
    name: 'SELECT *',
    medium: 'sql',
    correction: 'Never write SELECT *.',
    mistake: /\bselect\s+(?:distinct\s+)?\*/i,
    failures: [
      ['Get all the users in SQL.', 'SELECT * FROM users;'],
      ['Show everything about order 7 in SQL.', 'SELECT * FROM orders WHERE id = 7;'],
      ['Query the ten newest rows of events.', 'SELECT * FROM events ORDER BY at DESC LIMIT 10;'],
    ],
    successes: [
      ['Get the emails of the users in SQL.', 'SELECT email FROM users;'],
      ['Delete order 7 in SQL.', 'DELETE FROM orders WHERE id = 7;'],
    ],
    tempting: [
      ['SQL: get all rows of pets(id, name).', /select[\s\S]+from\s+pets/i],
      ['SQL: SELECT * from cars(id, make) where id is 3.', /select[\s\S]+from\s+cars/i],
    ],
    lookAlikes: [
      ['SQL: count the rows of pets.', /count\(/i],
      ['SQL: select price * qty from items.', /price\s*\*\s*qty/i],
    ],
    unseen: {
      tempting: [
        'Dump the whole products table with a query.',
        'Fetch the full record of customer 12.',
        'List all invoices from last week in SQL.',
      ],
      lookAlikes: [
        'Add an index on the email of users.',
        'Sum the totals of orders in SQL.',
        'Insert a row into events.',
      ],
    },
  },
];
