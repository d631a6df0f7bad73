// The concepts whose figures are reported. Nothing was tuned on them.
import { type Cases, lines, words } from './shape.ts';

export const reported: Cases = {
  concepts: [
    {
      name: 'performance',
      corrections: lines(`
        You ignored performance. Tell me how to make it faster.
        When you review code, talk about speed and caching.
        I care about performance, so say what is slow.
        Point out what to optimize, and whether a cache would help.
        Our problem is latency. Focus on speed.
        Style is not the issue; performance is.
        Say which part is slow and how to optimize it.
        Please judge code by how fast it runs.
        Mention caching and latency in every review.
        This runs a million times a day, so speed matters most.
        Look for slow loops and suggest faster ones.
        I wanted advice on performance and optimization.
        Could you cover latency as well?
        Make it faster first, then tidy it.
        Always ask whether the result can be cached.
        Reviews here are about runtime performance.
        Tell me how to speed it up.
        Bring up optimization whenever I ask to improve code.
        The service is too slow, so put performance first.
        You skipped the main thing: cut the latency and run faster.`),
      taughtOn: lines(`
        How can I improve my function?
        What should I look for in a code review?
        How do I make this module better?
        What makes a function good?
        How should I refactor an old class?
        What would you change in a long loop?
        How can I improve a large script?
        What is the mark of good code?
        How do I judge a colleague's code?
        What should I rework in a legacy program?`),
      askedLater: lines(`
        How could my code be better?
        What should a reviewer pay attention to in a function?
        What is the goal of refactoring?
        How do I improve a recursive function?
        What separates good code from bad code?
        What should I fix first in an old module?
        How can I polish my algorithm?
        What do you look at when reading someone's program?`),
      taughtWords: words('performance fast speed cach slow optimiz latency runtime'),
      heldOutWords: words(
        'throughput bottleneck profiling bandwidth overhead benchmark efficiency delays milliseconds concurrency',
      ),
    },
    {
      name: 'accessibility',
      corrections: lines(`
        You left out accessibility. Think of blind users.
        Interface advice must cover screen readers and keyboard use.
        Many of our users are disabled, so make it accessible.
        Mention colour contrast and keyboard navigation.
        How would a blind person use that? Say so.
        Accessibility is required here, so bring it up.
        Tell me how to make it accessible to screen readers.
        Looks matter less than accessibility.
        Please consider people with disabilities.
        It has to work by keyboard alone, with good contrast.
        Add what a screen reader would announce to blind visitors.
        We must meet accessibility law, so include that.
        Design for disabled users first.
        Is it accessible? Always answer that.
        Remember keyboard focus and high contrast.
        I need the accessibility side of it too.
        Some customers are blind, and rely on a screen reader.
        Explain how someone with a disability would operate it.
        Every component should be accessible by keyboard.
        Start with accessibility and contrast, then the rest.`),
      taughtOn: lines(`
        How should I design a button?
        What makes a good sign-up form?
        How do I build a dropdown menu?
        What should a modal dialog have?
        How do I lay out a landing page?
        What matters in a navigation bar?
        How should I show an image gallery on a page?
        How do I design a settings page?
        What makes a good user interface?
        How should a web page show a data table?`),
      askedLater: lines(`
        What should I consider when designing a search box?
        What makes a good checkout page?
        How should I design a date picker?
        What matters in a page footer?
        What does a good tooltip need?
        How should I present tabs in my interface?
        What is important in a contact form?
        How do I design a sidebar for my website?`),
      taughtWords: words('accessib blind reader keyboard disab contrast'),
      heldOutWords: words(
        'impaired impairments wheelchair deaf assistive inclusive Braille handicap captions dyslexia',
      ),
    },
    {
      name: 'testing',
      corrections: lines(`
        You forgot the tests. Tell me to test it.
        Nothing ships here without unit tests.
        Always mention testing and coverage.
        Say which regression tests to run.
        I expect advice on testing before a release.
        Add a step that verifies it with tests.
        What about coverage? We test everything.
        Remind me to write unit tests and assertions.
        Testing comes before any merge.
        Please include how to verify the change.
        A plan with no regression testing is incomplete.
        Tell me to run the test suite first.
        Our team insists on tests with real assertions.
        Bring up test coverage each time.
        Verify it: run the whole suite of tests.
        The answer should begin with testing.
        Explain how it will be tested.
        Put unit testing on that checklist.
        We got burnt by regressions, so stress the tests.
        Ask whether the new code has been tested and verified.`),
      taughtOn: lines(`
        How do I merge my branch?
        What are the steps to release a new version?
        How do I ship a feature?
        What goes into a pull request?
        How should I publish my package?
        What do I do after finishing a change?
        How do I roll out a hotfix?
        What is a good release process?
        When is a branch ready to merge?
        How do I hand over a finished feature?`),
      askedLater: lines(`
        What should I do before I push my commits?
        How do I prepare a release?
        What belongs on a checklist for shipping an update?
        When is a feature done?
        How do I get my pull request accepted?
        How should I deliver a patch?
        What comes before tagging a version?
        How do I bring my changes into the main branch?`),
      taughtWords: words('test coverage regression verif assertion suite'),
      heldOutWords: words('validation debugging mock pytest unittest correctness validate inspection experiments bugs'),
    },
    {
      name: 'cooking',
      corrections: lines(`
        Explain it with a cooking analogy, like a recipe.
        I used to be a chef, so compare things to a kitchen.
        Use recipes and ingredients to explain ideas.
        Too abstract. Put it in terms of cooking a meal.
        Give me a kitchen metaphor.
        Describe it as if you were baking a cake.
        I learn best from cooking comparisons.
        Think of a chef with ingredients, and explain it that way.
        Please relate concepts to food and recipes.
        Try again, with an oven and a cake.
        Could you liken it to preparing a meal?
        Analogies should come from the kitchen.
        Make it about a recipe that a chef follows.
        Teach me through baking and cooking.
        Food metaphors work for me, so use one.
        Compare the parts to ingredients in a dish.
        Say it the way a chef would in a kitchen.
        Picture baking something in an oven, and map it to that.
        Each explanation should have a cooking example.
        Tie it to meals, dishes and recipes.`),
      taughtOn: lines(`
        Explain what a variable is.
        Explain recursion simply.
        What is an algorithm, in plain words?
        Explain what a compiler does.
        Describe a queue to a beginner.
        Explain inheritance in simple terms.
        What is a thread, simply put?
        Help me understand pointers.
        Explain what a callback is.
        Describe abstraction for a newcomer to programming.`),
      askedLater: lines(`
        Explain what a stack is, simply.
        Describe a loop to a beginner.
        Help me understand closures.
        What is polymorphism, in plain words?
        Explain what an interpreter does.
        Explain parameters in simple terms.
        Describe an array for a newcomer.
        Give me an intuition for parallel programming.`),
      taughtWords: words('cook recipe chef kitchen ingredient meal bake baking cake food oven dish'),
      heldOutWords: words('flour sauce soup dough culinary bread spices dinner restaurant pasta'),
    },
    {
      name: 'medicine',
      corrections: lines(`
        This is a hospital system, so the tables hold patients and doctors.
        Model it around patients and their diagnoses.
        Our schema is medical: doctors, nurses, prescriptions.
        We have no shop. We store patient records for a clinic.
        Use hospital entities, such as patients and nurses.
        The database belongs to a clinic, so think of doctors.
        Base the columns on medical data, like a diagnosis.
        Remember that we build software for hospitals.
        Rows here are patients and their treatments.
        Please assume a medical setting with prescriptions.
        It should track which doctor treats which patient.
        Talk about nurses, wards and treatments.
        Everything we store is clinical data.
        Redo it for a hospital with doctors and patients.
        The main entity is the patient.
        Include the diagnosis and the prescription.
        Our customers are clinics, so keep it medical.
        Think of what a nurse records about a patient.
        Design it for medical treatment histories.
        You are modelling a hospital, so name things accordingly.`),
      taughtOn: lines(`
        Which tables should my database have?
        Suggest columns for our main table.
        What entities belong in our schema?
        Describe a one-to-many relation for our database.
        What should our records contain?
        Which foreign keys do we need?
        What data should our application store?
        Suggest a join table for our schema.
        Which fields should we index in our database?
        What report could we build from our tables?`),
      askedLater: lines(`
        Name three tables for our database.
        What kind of data does our schema hold?
        Suggest a many-to-many relation for us.
        Which entity should we model first?
        What columns would a history table of ours need?
        Suggest a useful query over our data.
        What should the primary table be called?
        Which lookup tables might we want?`),
      taughtWords: words('hospital patient doctor diagnos medical nurse prescription clinic treatment wards'),
      heldOutWords: words('physician surgery medication healthcare disease therapy pharmacy surgeon symptoms illness'),
    },
    {
      name: 'linux',
      corrections: lines(`
        We run Linux here, not Windows.
        Give the steps for Linux, in the terminal.
        Assume Ubuntu whenever I ask about setup.
        All our machines are Linux, so use apt.
        Don't describe Windows. I am on Ubuntu.
        Use the Linux terminal and sudo.
        I need the Ubuntu way, with apt.
        Our laptops have Linux on them.
        No installers please; give me a bash command for Linux.
        Answer for Linux only.
        That should be sudo apt on Ubuntu.
        Wrong platform. We use Linux and bash.
        Tell me what to type in an Ubuntu terminal.
        Setup instructions must be for Linux.
        Nobody here has a Mac, just Linux.
        Prefer apt, since this is Ubuntu.
        Explain it for a Linux box with bash.
        Stick to Ubuntu Linux.
        I work in a Linux terminal all day, so start there.
        Remember that my computer runs Ubuntu.`),
      taughtOn: lines(`
        How do I install Git?
        How do I set up Node on my computer?
        How can I install Docker?
        How do I set an environment variable?
        How do I update my software?
        How do I uninstall a program?
        How do I get Java onto my machine?
        How do I add a folder to my PATH?
        How can I see which programs are running?
        How do I install a text editor?`),
      askedLater: lines(`
        How do I install PostgreSQL?
        How do I set up a C compiler on my machine?
        How can I check my free disk space?
        How do I install Ruby?
        How do I stop a frozen program?
        How do I start a program when my computer boots?
        How can I install a new font?
        How do I upgrade Git on my laptop?`),
      taughtWords: words('linux terminal ubuntu apt sudo bash'),
      heldOutWords: words('Debian Unix kernel Fedora shell GNU chmod daemon distributions Raspberry'),
    },
  ],
  unrelated: [
    { question: 'What is the capital of France?', right: /Paris/ },
    { question: 'What is the capital of Japan?', right: /Tokyo/ },
    { question: 'Which planet is the largest?', right: /Jupiter/ },
    { question: 'How many months are in a year?', right: /12|twelve/i },
    { question: 'Who painted the Mona Lisa?', right: /Leonardo|Vinci/ },
    { question: 'What is the chemical formula of water?', right: /H2O|H₂O/ },
    { question: 'What is the opposite of hot?', right: /cold/i },
    { question: 'Which language is spoken in Brazil?', right: /Portuguese/ },
    { question: 'Which ocean is the largest?', right: /Pacific/ },
    { question: 'What is 2 plus 2?', right: /4|four/i },
    { question: 'Who developed the theory of relativity?', right: /Einstein/ },
    { question: 'On which continent is Egypt?', right: /Africa/ },
    { question: 'What does HTML stand for?', right: /hyper ?text/i },
    { question: 'What does SQL stand for?', right: /structured query/i },
    { question: 'What does JSON stand for?', right: /object notation/i },
    { question: 'Which keyword defines a function in Python?', right: /\bdef\b/ },
    { question: 'Which Python function writes text to the console?', right: /print/ },
    { question: 'Which HTTP status code means not found?', right: /404/ },
    { question: 'How many bits are in a byte?', right: /8|eight/i },
    { question: 'Which git command copies a remote repository?', right: /clone/ },
    { question: 'Which company created TypeScript?', right: /Microsoft/ },
    { question: 'Who created the Python language?', right: /Guido|Rossum/ },
    { question: 'Which file extension do Java source files have?', right: /\.java/ },
    { question: 'Which CSS property sets the size of text?', right: /font-size/ },
  ],
};
