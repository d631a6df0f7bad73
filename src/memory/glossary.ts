// Words and phrases by which developers mean the same thing, and which the embedder does not link.
import { stemOf, termsOf } from './terms.ts';

/**
 * One sense to a line, in any inflection. An underscore stands for a space. A word whose stem is that of an unrelated
 * one, as "responsible" and "response", is listed only within a phrase.
 */
const table = `
owner ownership owned_by who_owns maintainer maintains responsible_for is_responsible in_charge looks_after contact ask_about talk_to whose team
authenticate auth authn login log_in sign_in signin sso credentials
permission authz privilege access_control rbac
secret password token api_key credentials
encrypt cipher tls ssl https certificate cert
vulnerability cve exploit security_hole advisory
availability uptime downtime sla slo service_level nines
timeout time_out timed_out times_out deadline give_up wait
retry attempt backoff try_again
rate_limit throttle quota rps qps requests_a_minute requests_a_second requests_per calls_per
latency response_time slow fast p95 p99 performance
cache ttl expire expiry stale memoize
retention retain kept keep purge
backup backed_up back_up snapshot restore disaster_recovery
database db datastore data_store storage store persist
migration migrate schema_change ddl
queue broker messaging event bus pubsub pub_sub publish subscribe
hosted region location located data_centre data_center datacenter zone where_runs where_lives where_deployed
deploy release ship rollout roll_out go_out goes_out go_live launch
rollback roll_back revert undo
prod in_production production_environment
staging preprod pre_production uat
dev development_environment locally localhost
replica instance copies node scale
container docker dockerfile image
kubernetes k8s cluster pod helm
os operating_system distro distribution base_image
memory ram heap gb mb gib mib oom
cpu core processor vcpu
disk volume drive filesystem
port listen
url address endpoint hostname domain link
cost price pay spend expensive cheap budget euros dollars usd eur
alert alarm pager on_call oncall
incident outage postmortem post_mortem
monitoring metrics dashboard observability
documentation docs readme runbook playbook wiki manual guide handbook
repository repo codebase monorepo
branch trunk mainline
pull_request merge_request pr mr
approve approval reviewer code_review sign_off lgtm
ticket issue bug defect
ci continuous_integration pipeline workflow
build compile bundle transpile
test spec testing
mock stub fake test_double
lint linter static_analysis
format formatter code_style
dependency dep package library lib
language written_in wrote coded_in implemented_in
configuration config options preferences
environment_variable env_var env dotenv
flag toggle kill_switch feature_gate
schedule cron cadence nightly hourly daily weekly
error exception failure crash panic
delete remove drop erase
deprecated obsolete legacy sunset end_of_life eol
upgrade update bump
folder directory dir path
frontend front_end ui client_side
backend back_end server_side
mobile phone smartphone
meeting standup stand_up
limit cap maximum max at_most ceiling
minimum min at_least
timezone time_zone utc tz
i18n l10n internationalization internationalisation
a11y wcag screen_reader
license licence`;

/** A phrase that begins with one of these may have other words before its last: "where does it run". */
const openers = new Set(['where']);
const openerReach = 5;
const scannedCharacters = 2000;

const stemsOf = (text: string) => (text.toLowerCase().match(/[a-z0-9]+/g) ?? []).map((word) => stemOf(word));

/** Each sense goes by its first word. */
const senses = table
  .trim()
  .split('\n')
  .map((line) => ({ name: line.slice(0, line.indexOf(' ')), phrases: line.split(' '), terms: termsOf(line) }));
const phrasesByStart = new Map<string, { sense: string; rest: string[]; terms: string[] }[]>();
for (const { name, phrases } of senses) {
  for (const phrase of phrases) {
    const [start = '', ...rest] = stemsOf(phrase);
    phrasesByStart.set(start, [...(phrasesByStart.get(start) ?? []), { sense: name, rest, terms: termsOf(phrase) }]);
  }
}

/** The senses that a text speaks of, each with the terms by which it does. */
export function sensesIn(text: string): Map<string, string[]> {
  const stems = stemsOf(text.slice(0, scannedCharacters));
  const found = new Map<string, string[]>();
  for (const [index, stem] of stems.entries()) {
    const phrases = phrasesByStart.get(stem);
    if (!phrases) continue;
    const following = stems.slice(index + 1, index + 1 + openerReach);
    const follows = (next: string, at: number) =>
      openers.has(stem) ? following.includes(next) : following[at] === next;
    for (const { sense, rest, terms } of phrases)
      if (rest.every(follows)) found.set(sense, [...(found.get(sense) ?? []), ...terms]);
  }
  return found;
}

/** The terms of every wording of the senses that a text speaks of. */
export function synonymsFor(text: string): string[] {
  const spoken = sensesIn(text);
  return senses.flatMap(({ name, terms }) => (spoken.has(name) ? terms : []));
}
