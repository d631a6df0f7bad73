// The English words by which a statement is read. Verbs and nouns are compared by their stems.
import { stemOf } from '../../memory/terms.ts';

export const listOf = (list: string) => list.trim().split(/\s+/);
const wordSet = (list: string) => new Set(listOf(list));

/** Each line holds words that mean the same in a statement of fact. */
const synonyms = new Map(
  `own owner ownership maintain maintainer
  lead led leader
  retain retention keep kept
  expire expiry expiration ttl lifetime valid last
  start begin kick
  max maximum limit cap capped ceiling
  min minimum
  prod production
  dev development local locally
  database db datastore
  repo repository codebase
  config configuration
  doc documentation
  auth authentication authenticate
  env environment
  app application
  directory dir folder
  need require requirement
  build built rebuild rebuilt bundle bundler
  write written wrote rewritten rewrote rewrite
  send sent
  run ran
  go went goes
  host hosting
  deploy deployment
  format formatter
  lint linter
  cost price
  request req
  memory ram
  approval approve approver
  replica pod`
    .split('\n')
    .flatMap((line) => listOf(line).map((word, _, [first = '']) => [stemOf(word), stemOf(first)] as const)),
);

export function termOf(word: string): string {
  const stem = /^[a-z]{2,30}$/.test(word) ? stemOf(word.replace(/(?<=^(?:pr|db|vm|id|ip))s$/, '')) : word;
  return synonyms.get(stem) ?? stem;
}
const termSet = (list: string) => new Set(listOf(list).map(termOf));

/** Several words that act as one, and the word that stands for them. */
export const phrases: Record<string, string> = {
  gone: "(?:does ?n'?t|do ?n'?t|does not|never) exist(?:ed)?|(?:is|was)n'?t a thing|(?:is|are) (?:dead|history)|never (?:implemented|built|added|set up)",
  not: "no longer|no more|cannot|can'?t|won'?t|never",
  'instead-of': 'instead of|rather than|in place of|as opposed to',
  dropped: `ripped out|got rid of|gotten rid of|stopped using|quit using|phased out|(?:moved|migrated|switched) (?:away from|off of|off)|shut down|tore out|took out|threw out|gave up on`,
  left: 'stepped (?:down|aside)|resigned',
  replaced: 'succeeded(?= \\w+ as )',
  formerly: 'used to be|used to',
  also: 'as well as|as well|in addition|on top of that|along with',
  now: 'these days|from now on|going forward|from (?:today|here on(?: out)?)|starting (?:today|tomorrow|now|next \\w+)|at the moment|turns out|in fact|back as|after all|for \\w+ reasons|from next \\w+|starting (?:(?:in|on|from) )?(?:\\w+day|(?:jan|febr)uary|march|april|may|june|july|august|\\w+ber)|any ?more|once more|effective (?:immediately|today|now)|moving forward|final (?:answer|decision)|change of plans?|[aà] partir d(?:e hoy|e ahora|e hoje|e agora|e maintenant|.aujourd.hui)|ab heute|da oggi|od teraz',
  is: 'set to',
  perhaps: 'this time|just this once|for today',
  owns: 'in charge of|responsible for|looks after',
  inherited:
    'took over|taken over|takes over|taking over|(?:took|taken|takes|taking|picked up|assumed|got) (?:over )?(?:ownership of|responsibility for|charge of)',
  handed: 'handed (?:over|off)',
  changed: '(?:went|gone|goes|is|are) (?:up|down)(?= to| from)|make (?:that|it)(?= )',
  reverted: 'rolled back|rolling back|(?:went|gone|going) back|returned(?= to)',
  timeout: 'times? out',
  since: 'as of',
  because: 'due to|thanks to',
  named: 'called(?= (?!by|from|on|in|when))',
  oncall: 'on[ -]call',
  frontend: 'front[ -]end',
  backend: 'back[ -]end',
  e2e: 'end[ -]to[ -]end',
  max: 'at most',
  'up-to': 'up to(?= \\d)',
  chose:
    '(?:went|gone|going) with|opted for|(?:settled|agreed|landed|decided|standardi[sz]ed|ended up) on|committed to(?= an? )|signed off on',
  min: 'at least',
  to: 'in favou?r of|->|→|=>',
  just: '(?:last|this) (?:week|month|sprint|quarter|year|night|morning)|or (?:later|newer|higher|above)|at all|by the way|along the way|as far as i know|if i remember (?:rightly|correctly)|heads up|for real|my bad|a lot|last night.s|decided to|had to|ended up|from scratch|for good|(?:a (?:couple of |few |while )?|\\w+ )(?:(?:day|week|month|year)s? )?ago',
};

export const copulas = wordSet('is are was were am be been being got get gets became become becomes =');
export const auxiliaries = wordSet('has have had do does did will can must should may');
export const speakers = wordSet('we i you everyone everybody');
export const pronouns = wordSet('it they that them this those he she');
export const determiners = wordSet('the a an our my their its his her your all some any each every both these');
export const places = wordSet('in on at to into onto under inside from');
export const means = wordSet('with by via using through over');
/** What follows says where or why the claim holds. */
export const scopes = wordSet('for as when if during unless except while');
export const prepositions = new Set([
  ...places,
  ...means,
  ...scopes,
  ...listOf('after before until within behind per'),
]);
export const fillers = wordSet(
  `of and or just only still really very about around roughly approximately currently always usually also too ok okay
  oh so well fyi btw wait sorry oops hmm yes yeah no nope please there here finished up down out off entirely completely
  fully officially recently yesterday today already then exactly right which who where what been ever new again`,
);

/** Hints that something differs from before. */
export const mildCues = wordSet(
  'now actually finally definitely henceforth nowadays longer shorter bigger smaller higher since again update correction',
);
export const strongCues = wordSet('instead back');
export const additionCues = wordSet('also another additionally added second plus alongside additional extra');
export const changeVerbs = wordSet(
  `moved moving switched switching migrated migrating changed changing upgraded downgraded bumped raised lowered
  increased decreased reduced extended shortened cut doubled halved renamed reverted rescheduled pushed shifted
  updated transferred handed reassigned relocated ported converted swapped replaced replaces rolled put gave slipped postponed delayed tightened loosened relaxed scaled resized grew shrank rewrote rewritten redone`,
);
export const removalVerbs = wordSet(
  'dropped removed ditched killed deleted retired decommissioned abandoned scrapped discontinued uninstalled stopped gone cancelled canceled sunset left',
);
/** Who makes a change is no part of what it is about. */
export const deciders = wordSet(
  `product legal security finance ops management marketing design infra compliance someone team company leadership
  designers sales support sre devops platform board cto ceo boss manager client customer committee folks`,
);
/** What follows them is now so. */
export const decidingVerbs = wordSet(
  `chose chosen picked selected agreed approved decided voted settled adopted set landed merged shipped completed
  confirmed finalized finalised restored reinstated appointed elected promoted negotiated granted hired turned fixed locked inherited`,
);
export const changeNouns = wordSet('upgrade downgrade bump migration switch move change increase rollback');
/** What follows them was seen, tried or added, and takes the place of nothing. */
export const reportingVerbs = wordSet(
  `tried tested considered evaluated proposed suggested requested asked wanted added attached spent lost saw noticed
  measured verified checked compared spiked peaked jumped climbed copied mirrored deployed invited introduced explained showed`,
);
export const hedges = wordSet(
  'might could maybe perhaps probably possibly hopefully someday considered considering discussed debated',
);
/** Where something can be moved to, without a change in what it is made of. */
export const placeNouns = termSet(
  `cluster pool node server machine host box vm instance region zone datacenter account vpc subnet namespace repo
  monorepo package module directory workspace disk ssd volume bucket office floor building room`,
);
/** Seldom nouns, so the first of them in a clause is its verb. */
export const plainVerbs = wordSet(
  `use uses run runs live lives expire expires need needs require requires depend depends supports listen listens
  own owns maintains manages handles leads serves takes take go goes went happen happens sits belongs belong points
  talks speaks works costs lasts contains includes accepts exposes allows sends holds stays inherited defaults prefers
  likes knows provides returns keeps starts ends broke opens closes`,
);

/** They say little: the value and its preposition carry the meaning. */
export const lightVerbs = termSet(
  'be have use run live sit go come done happen store locate host set base schedule stay',
);
/** A subject stands in these relations to many things at once. */
export const listingVerbs = termSet(
  `support depend accept expose include contain integrate talk connect know like love offer provide handle work
  import export emit publish subscribe consume read trigger available compatible block affect cover review attend
  call fire show display track check validate scan collect monitor notify post watch allow sell translate invoke access share learn visit
  index filter search tag label link join sync replicate mirror partner rely teach mentor distribute fail crash invalidate turn`,
);
/** With a preposition, these have one value at a time. Other active verbs may have many: "ships to", "helps with". */
export const pointingVerbs = termSet(
  `report point default belong open deploy log write cache target resolve redirect forward build compile start end expire
  boot bind persist save back land reside die originate move`,
);
/** They have many objects but one tool: "we track errors with Sentry". */
export const watchingVerbs = termSet('track check validate scan collect monitor handle translate index search');
/** Their direct object is the one value that a subject has. */
export const namingVerbs = termSet('name target cost take default prefer equal follow');
/** "A owns B" is about B. */
export const agentVerbs = termSet('own lead manage inherit');
/** One person at a time does these. */
export const dutyVerbs = termSet('run sign approve write chair organise organize triage cut present administer');
/** Likewise, where the subject is a tool or the statement announces a change. */
export const servingVerbs = termSet('handle serve run build power host do format lint send store');

/** Whoever does one of these to a thing has charge of it. */
export const holdingVerbs = termSet('own lead manage handle cover serve act head hold take');
/** The verbs of one line tell of the same side of a thing. */
export const kindredVerbs = `open start
  close end finish stop
  send encode serialize serialise emit transmit deliver
  store save keep persist archive live write
  deploy publish host serve ship release distribute
  generate build make create produce render compile write
  sit work base live
  need take want
  cost charge bill pay
  leave depart
  start run fire trigger happen execute schedule meet`
  .split('\n')
  .map(termSet);

/** Leaving one of these out does not change what a statement is about. */
export const genericNouns = termSet(
  `service server app project repo code team system tool thing stuff value setting number size length time version
  level day file instance period window count amount provider framework library platform company main current job
  meeting module package directory whole stack policy interval duration rate entry command total cadence frequency home`,
);
/** Nouns for something that has one value at a time, whatever kind of word the value is. */
export const attributeNouns = termSet(
  `theme mode level name branch language color colour format style strategy status region license licence owner lead
  font currency timezone locale encoding default policy method algorithm type tier plan prefix codename convention
  provider framework manager runner tool engine model editor shell channel backend backoff scheme protocol contact oncall order
  delimiter separator`,
);
/** They name what is measured of a thing, and not another thing. */
export const measureNouns = termSet(
  'port timeout deadline date price url address path schedule threshold quota budget target max min expiry retention location hour',
);
/** What runs on one of these may run on others too. */
export const occasions = termSet(
  'linux macos mac windows ios android chrome firefox safari push pull pr merge commit tag',
);
/** They pick one of several alike things. */
export const qualifiers = termSet(
  `prod staging dev test qa sandbox preview demo ci canary beta legacy old primary secondary replica read write connect
  idle min max soft hard internal external public private admin free paid pro enterprise premium frontend backend mobile
  web desktop ios android windows linux mac macos unit integration e2e eu us weekend weekday inbound outbound access
  refresh upload download guest trial`,
);
/** Each line holds states of which only one can be true. */
export const opposites = `enabled disabled
  public private internal
  required optional mandatory
  open closed
  sync async synchronous asynchronous
  manual automatic automated manually automatically
  stateless stateful
  free paid
  allowed forbidden banned
  true false`.split('\n');
export const qualities = wordSet(
  `slow fast quick big small large huge tiny old new good bad great flaky stable unstable fragile simple complex hard
  easy cheap expensive busy noisy messy clean secure safe critical important legacy ready live down up broken buggy
  remote strict heavy light ugly empty full deprecated experimental`,
);
