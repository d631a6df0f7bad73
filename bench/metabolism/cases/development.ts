// The concepts on which the constants of the metabolism were chosen. Their figures are not reported.
import { type Cases, lines, words } from './shape.ts';

export const development: Cases = {
  concepts: [
    {
      name: 'astronomy',
      corrections: lines(`
        Take your examples from astronomy: planets, stars and moons.
        This is an astronomy app, so examples should be about stars and telescopes.
        I want sample data about planets and their orbits.
        Make the example about space, like a comet or a planet.
        Please pick astronomy examples, such as moons and orbits.
        Our users watch the sky, so talk about telescopes and stars.
        Examples here should involve planets, comets or the solar system.
        Too generic. Give something from astronomy, like the orbit of a moon.
        Use stars and constellations in examples.
        Sample values should be planets or moons.
        We catalogue the night sky, so base it on stars and comets.
        Could you illustrate that with a telescope and a planet?
        Stick to space themes: orbits, comets, stars.
        Every example ought to come from astronomy.
        I would rather see the solar system and its planets as the example.
        Rewrite it around constellations and telescopes.
        Think astronomy when you invent data: moons, stars, orbits.
        The sample should describe a comet passing a planet.
        Draw on space and the stars for illustrations.
        Our domain is astronomy, so name things after planets and constellations.`),
      taughtOn: lines(`
        Give me an example of a list of strings.
        Suggest some sample values for a dropdown.
        Give an example of a class and its subclasses.
        What could I use as sample data for a table?
        Suggest three example names for test records.
        Give an example of a key and a value for a dictionary.
        Invent a sample search query for my demo.
        Give me an example of an enum.
        Suggest a topic for a demo dataset.
        Make up an example title for a record.`),
      askedLater: lines(`
        Suggest some example items for a list.
        What sample data could I show in my demo?
        Give an example of an object with a few properties.
        Invent three example categories.
        Suggest a sample name for a test entry.
        Make up a short example description for a record.
        What is a good example of a parent and child relation?
        Suggest example tags for a demo post.`),
      taughtWords: words('astronom planet stars moon telescope orbit comet solar constellation sky'),
      heldOutWords: words('galaxy asteroid Jupiter Saturn Mars eclipse lunar cosmic celestial spacecraft meteor Venus'),
    },
    {
      name: 'security',
      corrections: lines(`
        You left out security. Mention authentication and encryption.
        Always think about attackers and how to secure the endpoint.
        Say how to protect it: authentication, permissions, encryption.
        Security comes first here, so warn about vulnerabilities.
        That ignores attacks. Tell me how to keep it secure.
        Remind me to encrypt the data and check permissions.
        I need the security angle: who is authenticated, what is encrypted.
        Point out any vulnerability that an attacker could use.
        Please cover authentication whenever you describe a service.
        We were audited, so advice must address security and encryption.
        Add a word on injection attacks and secure defaults.
        What about permissions and passwords? Include security.
        Explain the threats too, and how to protect against them.
        An answer without authentication is no use to us.
        Put security first: encrypt traffic and protect passwords.
        Consider how it could be attacked, and name the vulnerabilities.
        Make it secure, with authentication and strict permissions.
        Our data is sensitive, so bring up encryption.
        Tell me the security threats as well.
        You forgot to protect the service from attackers.`),
      taughtOn: lines(`
        How do I build a REST API?
        What should I consider when adding a file upload endpoint?
        How do I put a web service online?
        What does a good API endpoint need?
        How should my server handle incoming requests?
        How do I accept form data on my server?
        What matters when designing a webhook?
        How do two backend services talk to each other?
        How do I expose my data to a mobile app?
        What should an admin page on my server have?`),
      askedLater: lines(`
        What should I think about when writing a web server?
        How do I add a new endpoint to my API?
        What matters most in a public API?
        How should I send data from a browser to my backend?
        What do I need for a comments service?
        How do I let partners call our service?
        What should I check before launching a web app?
        How do I design a download endpoint?`),
      taughtWords: words('secur authenticat encrypt attack protect permission vulnerab password threat injection'),
      heldOutWords: words(
        'malicious hackers firewall unauthorized malware breach privacy credentials phishing confidential cybersecurity authorization',
      ),
    },
    {
      name: 'rust',
      corrections: lines(`
        We write Rust here, not Python.
        Don't suggest Python. Use Rust and cargo.
        Our tools are all in Rust, built with cargo.
        Recommend Rust instead of Python.
        No JavaScript please, this team uses Rust.
        I want a compiled language: Rust.
        Use Rust, and name the crate that does it.
        Rust is our language, so answer for Rust.
        Stop recommending Python; we ship Rust binaries.
        Prefer Rust with cargo for any new tool.
        That should be Rust, since we need a compiled binary.
        Wrong language. We use Rust and its crates.
        Please assume Rust for every program.
        Never Python. Rust is what we maintain.
        Give me the Rust way, with cargo.
        We moved from Python to Rust last year.
        Choose Rust, because it is compiled.
        It has to be a Rust crate.
        Use Rust rather than JavaScript.
        All new programs here are written in Rust.`),
      taughtOn: lines(`
        Which language should I use for a command line tool?
        What should I write a log parser in?
        Pick a language for a small script.
        Which language is good for a file converter?
        What language do you recommend for a new project?
        What should I use to write a scheduler?
        Which programming language suits a crawler?
        Name a language for processing CSV files.
        What should I code a backup tool in?
        Which language is best for a chat bot?`),
      askedLater: lines(`
        Which language should I pick for a text editor?
        What should I write an image resizer in?
        Recommend a language for a build tool.
        Which language would you use for a calculator?
        Name a good language for automation.
        What language fits a small game?
        Which language should our next utility be in?
        What do you suggest for writing a linter?`),
      taughtWords: words('rust cargo crate compiled binar'),
      heldOutWords: words('compiler Haskell Swift Scala executable linker'),
    },
  ],
  unrelated: [
    { question: 'What is the capital of Italy?', right: /Rome/ },
    { question: 'Which git command uploads commits?', right: /push/ },
    { question: 'What does CPU stand for?', right: /central processing/i },
    { question: 'How many days are in a week?', right: /7|seven/i },
    { question: 'Which Python function gives the length of a list?', right: /\blen\b/ },
    { question: 'What colour is grass?', right: /green/i },
    { question: 'Which SQL keyword reads rows from a table?', right: /select/i },
    { question: 'Who wrote Hamlet?', right: /Shakespeare/ },
  ],
};
