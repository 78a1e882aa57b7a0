// The English and software terms that the search knows. In the lists of groups, a line break or ";" ends a group, and a
// hyphen joins the words of a phrase.

const wordsIn = (text: string): string[] => text.trim().split(/\s+/);
const groupsIn = (text: string): string[][] => text.trim().split(/\n|; /).map(wordsIn);

/** Stop words. Like the filler words of titles, they are removed from both records and queries. */
export const FILLER = wordsIn(`
  be been being was were am has have had having did done doing i me my you your they them their he she there here these
  those then than so if but not no nor any some all each also only just very too such about out up get gets got let lets
  may might whether while whose whom s t d ll re ve m don doesn didn isn aren won`);

/** Words that are common in questions but rare in records. Their rarity should not make them rank high. */
export const EVERYDAY = wordsIn(`
  need want way happen tell say know think look like see go come take give put make keep find try mean ask help start
  actually really exactly still already always never ever again anymore now today originally currently usually even else
  anything something everything nothing anyone someone everyone thing stuff kind sort lot much many more less most few
  other another own same different every whole both either one two first last next new old good bad best better right
  wrong ok okay big small able possible instead rather without through across between against around off down back
  after before until because since itself themselves ourselves myself yourself pick choose chose chosen decide
  supposed allowed people person work time place point part reason`);

/** Words that only frame a question about a decision, as in "what is our policy on". They are not its topic. */
export const ASKING = wordsIn(`
  decision decide decided record position stance opinion view thought policy rule guidance guideline convention standard
  recommend recommendation advice plan agree agreed settle settled discuss discussed mention mentioned document documented
  written cover covered deal exist regarding concerning towards anywhere anybody team project official practice usage
  reject land evaluate approve accept rationale reasoning motivation background story history  verdict outcome
  conclusion discussion debate pros cons tradeoff please thanks yes hi hello remind remember recall forget wonder curious
  explain describe summarise summary overview understand learn show  hear heard talk said told went came gone rely
  depend dealt rid behind ago earlier previously recently lately yet day end eventually finally vaguely maybe perhaps probably basically
  roughly bring brought fit safe fine permitted somewhere somebody regard matter topic subject question answer info detail`);

/** Phrases that only frame a question, such as "our position" before "on". They are removed from a query. */
export const ASKING_PHRASE =
  /\b(?:(?:our|the|an?|any|team's) (?:\w+ )?(?:decisions?|records?|position|stance|opinion|view|thoughts|approach|guidance)(?= (?:on|about|regarding|concerning|around|for|to|towards)\b)|(?:we|anyone|it|been|was|were) decided?\b)/gi;

/** Matches "log in" and "sign in" as verbs, so that each can become one word. It does not match "log in JSON". */
export const LOGGING_IN =
  /\b(log|sign)(?:(?:ged|ed)[- ]in\b|-in\b|(?:s|ging|ing)? in(?=\s*(?:[.,;?!]|$)| (?:to|with|via|using|as|through)\b))/gi;

/** Words that appear in proposals on any topic, so they say nothing about the topic. */
export const PROPOSING = wordsIn(`
  adopt add allow apply consider define enable establish handle implement introduce manage migrate move prefer provide
  replace select standardise stop support switch approach strategy`);

/** Groups of synonyms: the words in a group name the same thing. */
export const SAME = groupsIn(`
  kubernetes k8s; postgresql postgres; mongodb mongo; javascript js; typescript ts; database db; repository repo
  configuration config; environment env; documentation docs; application app; authentication authn; authorization authz
  internationalization i18n; localization l10n; accessibility a11y; observability o11y; opentelemetry otel; library lib
  specification spec; directory folder; infrastructure infra; production prod; development dev; administrator admin
  cli command-line; ui user-interface; ci continuous-integration; pr pull-request merge-request; sso single-sign
  vm virtual-machine; iac infrastructure-code; llm language-model; e2e end-end; mfa 2fa two-factor multi-factor
  frontend front-end; backend back-end; login logon signin; color colour; behavior behaviour
  license licence; catalog catalogue; artifact artefact; analyze analyse; center centre; neighbor neighbour
  index indices; criterion criteria; schema schemata; child children`);

/** Groups of related words. A record that contains one word of a group may answer a question that uses another. */
export const RELATED = groupsIn(`
  remove delete drop purge erase prune discard cleanup; deprecate retire sunset obsolete legacy decommission
  create add generate scaffold; change modify edit update mutate; rename naming name
  store storage persist save database; fetch load retrieve read lookup; search query lookup find index
  migrate migration move transition cutover port; replace swap substitute; upgrade bump update version
  split separate extract decouple divide; merge combine consolidate unify; share common reuse; copy duplicate clone replicate mirror
  start launch boot startup bootstrap spawn; stop halt shutdown terminate kill abort cancel; pause suspend resume
  restart reboot recover; rollback revert undo restore; retry backoff attempt; finish complete done
  fail failure error fault crash exception; bug defect regression; stuck hang stall timeout deadlock
  validate verify check enforce; test spec assert coverage; mock fake stub simulate; lint linter format formatter style
  block prevent forbid deny reject refuse gate; allow permit approve grant; limit cap quota budget throttle restrict
  rule policy convention guideline standard contract; option setting flag parameter configuration; toggle feature-flag
  default fallback; optional opt; automatic automate unattended autonomous; manual human operator hand
  slow fast latency performance speed; scale scalability capacity autoscale; size large huge; parallel concurrent simultaneous
  cost price spend budget bill expensive cheap money; pay payment billing invoice checkout charge
  schedule cron periodic nightly timer interval; job task worker background; asynchronous background nonblocking
  queue broker kafka rabbitmq sqs message-bus pubsub; event message notification signal; publish emit broadcast dispatch
  hook callback listener subscriber handler; plugin extension addon extensibility; module package library component
  dependency third-party vendor external upstream; internal private; public expose external
  api endpoint interface route; rest http; rpc grpc protobuf; request call invoke; response reply answer result
  serialize encode marshal format wire; parse parser decode; compress gzip zip; schema structure shape model layout
  database sql postgresql mysql rds sqlite mariadb; nosql mongodb dynamodb documentdb; cache redis memcached key-value
  bucket s3 blob object-storage; disk file filesystem local; backup snapshot restore; retention expire ttl archive
  relation association join foreign-key; transaction atomic consistent; id identifier uuid key; record row entity entry
  authentication login identity sso oidc oauth saml; authorization permission role rbac access privilege
  secret credential password token vault; encrypt encryption cipher kms; tls ssl https certificate; sign signature signer
  security vulnerability attack threat cve; privacy personal pii gdpr; audit trail history provenance; hash digest checksum
  user customer member account; tenant organization team workspace; owner ownership maintainer responsible
  monitor observability metric telemetry dashboard prometheus grafana; log logging trace tracing; measure metric score evaluate
  alert alarm incident pager notify outage; health liveness readiness probe uptime; email mail smtp; chat conversation thread
  deploy deployment release rollout ship; pipeline ci workflow jenkins github-actions; build compile bundle
  host hosting cloud aws azure gcp; server machine instance node host vm; container docker image pod; cluster kubernetes
  serverless lambda function; provision terraform infrastructure iac; configuration-management puppet ansible chef
  environment staging production development; sandbox isolate isolation; gradual incremental phase stage progressive
  network vpc subnet cidr ip; dns domain hostname; proxy gateway ingress load-balancer; firewall security-group waf
  connect connection socket dial; peer p2p gossip; remote external; central centralize single global
  git branch commit; review approval critique; issue ticket tracker; repository monorepo codebase
  documentation guide readme wiki manual; glossary term vocabulary terminology; diagram graph chart visualize; link edge reference
  ui frontend screen page view; css style theme; browser web; mobile android ios; form field input
  translate translation locale internationalization language; date time timezone timestamp clock
  compatible compatibility breaking backward; version semver; diff compare comparison; authoritative canonical source-truth
  llm ai model; agent assistant bot; prompt instruction template; embedding vector similarity; tool function
  filter suppress ignore exclude skip; sort order rank priority; batch bulk; stream streaming; paginate page cursor
  report output summary; command subcommand cli; script shell bash; install setup; sync synchronize reconcile`);

/** Acronyms that would be stop words in lower case. */
export const ACRONYM_LIKE_STOP_WORD = /^(?:IT|US|CAN|WHO|AM|DO)$/;

/** Matches the "is" of British endings such as "-ise" and "-isation". */
export const BRITISH_ISE = /(?<=.{3})is(?=e[sdr]?$|ing$|ations?$)/;
