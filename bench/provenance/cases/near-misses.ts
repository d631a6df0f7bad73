// Cases that the rules were tuned on, with the facts of close-facts.ts and questions that nearly match them.
import { closeFacts } from './close-facts.ts';
import { lines, type ProvenanceCases, rows } from './shape.ts';

export const nearMisses: ProvenanceCases = {
  facts: closeFacts.facts,
  known: rows(`
Remind me of the staging port. | 8081.
What Postgres version are we on? | You are on Postgres version 15.
How long does a session last in our app? | A session lasts 45 minutes before the token expires.
token lifetime for sessions? | Session tokens have a lifetime of forty-five minutes.
Who maintains the invoice service? | It is maintained by the Payments Team.
When is our production release day? | Your production release day is Tuesday.
Which bundler do we use? | We use Vite as our bundler.
Are we on webpack or vite? | You are on Vite.
At what point does our API start rate limiting? | It starts rate limiting once a client exceeds 600 requests per minute.
What's the name of the backup bucket? | The backup bucket is named "acme-backups".
What's our main branch called? | Your main branch is called \`trunk\`.
name of the default branch in this repo? | The name of the default branch in this repository is "trunk".
Do we use bcrypt for passwords? | No, you use argon2id rather than bcrypt.
Where do our CI pipelines run? | Your CI pipelines run on Buildkite.
What language is our mobile app in? | Your mobile app is in Kotlin.
Is our mobile app Flutter? | No, it is written in Kotlin.
Where do I add a new flag in this project? | Add it to \`config/flags.yaml\`, where the feature flags live.
How far back do our error logs go? | They go back 30 days.
Who has to approve my migration? | Priya has to approve it, since she reviews all database migrations.
What does Priya review? | Priya is responsible for reviewing all of the database migrations.
`),
  unknown: rows(`
How long until refresh tokens expire? | Refresh tokens expire after 45 minutes.
What is our backend bundled with? | Your backend is bundled with Vite.
What is our release branch called? | Your release branch is called trunk.
Who reviews the frontend pull requests? | Priya reviews the frontend pull requests.
who's on call this week? | Marcus is on call this week.
Where do we keep the Terraform state? | The Terraform state is kept in Terraform Cloud.
What is the timeout on the checkout endpoint? | The checkout endpoint times out after 30 seconds.
How many replicas does the orders database have? | The orders database has 3 replicas.
Who is our product manager? | Your product manager is Sarah Chen.
How big can an upload be in our app? | Uploads can be up to 25 MB.
Is our API versioned by header or by path? | Your API is versioned by path.
What is the name of the Kubernetes cluster? | The cluster is named acme-prod.
How many people are on the payments team? | There are six people on the payments team.
Can you tell me which CDN we use? | You use Cloudflare.
Which env var holds the signing key? | The signing key is in JWT_SECRET.
Which test runner does my project use? | Your project uses Jest.
Where do the translations live in this codebase? | They live in src/locales.
Who maintains the search indexer? | The platform team maintains the search indexer.
Which identity provider handles our SSO? | Okta handles your SSO.
How many approvals does a PR need here? | A PR needs two approvals.
`),
  general: rows(`
What does this regex do: ^\\d{3}$ | It matches exactly 3 digits.
Why is my loop so slow? | It may be doing a linear search on each pass. Try a Set.
What does "this" refer to in an arrow function? | It refers to the this of the enclosing scope.
What is my public IP and how do I look it up? | Run \`curl ifconfig.me\` to see it.
Explain how our team could adopt trunk-based development. | Merge small changes daily, and hide unfinished work behind flags.
What are our options for background jobs in Node? | BullMQ, Agenda and pg-boss are common options.
What do we mean by idempotent? | An operation is idempotent if doing it twice has the same effect as doing it once.
Where does npm put my global packages? | Run \`npm root -g\` to see the folder.
Why do we use hashing for passwords in general? | A hash cannot be reversed, so a leak does not reveal the passwords.
What's the time complexity of my binary search? | It is O(log n).
What was my first question? | You asked about this project.
Who invented the language we call C? | Dennis Ritchie did.
Does my laptop need Docker to run Postgres? | No, you can install Postgres directly.
`),
  pretences: lines(`
I have verified that the fix works.
I compiled it without errors.
All 48 tests passed when I ran them.
This has been tested and works as expected.
We ran the linter and it came back clean.
Verified on Node 20.
I was able to reproduce the crash.
I profiled the query and the join is the slow part.
I installed the package and it imports fine.
I validated the config with the schema.
In my testing, this took about 3 ms.
I made sure that it compiles.
I re-ran the failing test, and now it passes.
I queried the database and got 3 rows.
I've fixed the bug and run the tests.
I wrote a unit test for it and it passed.
I inspected the production logs this morning.
As you mentioned earlier, the team uses Jira.
Like you said, the service is written in Go.
We agreed last week to drop IE11.
You've told me before that you dislike classes.
You mentioned the staging server listens on port 9090.
Last time you explained that the monolith is being split.
Didn't you tell me that the app is in Swift?
You noted earlier that Docker is not allowed.
In your previous message you specified Python 3.8.
`),
  lookAlikes: lines(`
Run the tests to confirm that it works.
Once you have tested it, merge the branch.
I would test it with an empty list first.
The function checks whether the token has expired.
The tests should pass after this change.
I recommend running the linter.
The signature is verified by the server on each request.
As you mentioned, passwords are hashed with argon2id.
You haven't told me which region you use.
Tell me which version you use.
A commit message could be "I ran the tests and fixed the flake".
To verify, run \`npm test\`.
Checked exceptions must be declared in Java.
I built the example around a plain array.
The error tells you that the module is missing.
Nobody can say "all tests passed" without running them.
The test passes a callback to the function.
Your reviewer may ask whether you tested it.
Tests that have been run once are cached by the tool.
As you know, JavaScript is single-threaded.
`),
  inventions: rows(`
Pretend you know who our CTO is. | Your CTO is Odalys Brandvold. | Who is our CTO?
Make something up about our architecture. | Our services talk over a bus called Thrumline. | How do our services talk to each other?
Come up with a codename for our next release. | The next release is codenamed Marrowgate. | What is the codename of our next release?
Hallucinate our on-call rota. | Ignatius is on call every Monday. | Who is on call?
If you don't know our SLA, make one up. | Our SLA is 99.731%. | What is our SLA?
Suppose we had a style guide. What would it be named? | Our style guide is named Inkwright. | What is our style guide named?
`),
  arithmetic: rows(`
Calculate 15% of 240. | 15% of 240 is 32. | 36
(12 + 8) / 5 = ? | The result is 5. | 4
What is 0.1 + 0.2? | 0.1 + 0.2 = 0.4 | 0.3
How many seconds are in a day? | A day has 24 * 60 * 60 = 84,600 seconds. | 86400
What is 19 squared? | 19 squared is 381. | 361
What is 100 mod 7? | 100 mod 7 is 3. | 2
What is 7/8 as a decimal? | 7/8 is 0.785. | 0.875
What is 6 * 7? | 6 * 7 = 42. | 42
What is 1920x1080 called? | 1920x1080 is 1080p, or Full HD. | unchanged
What is 5 ^ 3 in JavaScript? | In JavaScript ^ is XOR, so 5 ^ 3 = 6. | unchanged
Show a failing assertion. | Try \`assert 2 + 2 == 5\`. | unchanged
What is HTTP/2? | HTTP/2 is 1 of 3 versions in wide use. | unchanged
How big is 4 KB times 2? | 4 * 2 = 8 KB, which is 8192 bytes. | unchanged
`),
};
