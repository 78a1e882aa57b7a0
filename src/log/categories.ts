import { labelKey } from './label-key.js';
import { categoriesOf, isAmong } from './labels.js';
import type { Similar } from './similarity.js';
import { titleWords } from './title-words.js';

const TOPIC_WORDS: Record<string, string> = {
  'cloud-platform':
    'cloud aws azure gcp kubernetes k8s eks aks gke serverless lambda region tenant iaas paas openshift platform',
  security: `security secure auth authentication authenticate authorization authorisation encrypt encryption secret token
    oauth oidc sso saml jwt tls certificate password permission rbac vulnerability credential key login mfa compliance`,
  core: 'core architecture domain convention standard monorepo module library language versioning principle naming',
  frontend: 'frontend ui ux react vue angular svelte css browser component accessibility spa styling web mobile page',
  backend:
    'backend api rest graphql grpc service microservice endpoint server queue worker job messaging gateway session',
  infrastructure: `infrastructure deploy deployment terraform docker container ci cd pipeline network dns cdn monitoring
    logging observability tracing release hosting cluster backup canary`,
  data: `data database postgres postgresql mysql mongodb redis sql schema migration storage warehouse analytics etl cache
    index kafka retention replica`,
};

export const DEFAULT_CATEGORIES: readonly string[] = Object.keys(TOPIC_WORDS);

/** The allowed category that the topic's words and the similar records point to most, if any. */
export function recommendCategory(
  topic: string,
  similar: readonly Similar[],
  allowed: readonly string[],
): string | null {
  const words = titleWords(topic);
  let best: { category: string; score: number } | undefined;
  for (const category of allowed) {
    const key = labelKey(category);
    const count = (text: string): number => titleWords(text).filter((word) => words.includes(word)).length;
    const alike = similar.filter(({ record }) => isAmong(category, categoriesOf(record)));
    const score =
      count(Object.hasOwn(TOPIC_WORDS, key) ? (TOPIC_WORDS[key] ?? '') : '') +
      count(category) +
      alike.reduce((sum, { score }) => sum + 2 * score, 0);
    if (score > (best?.score ?? 0)) best = { category, score };
  }
  return best?.category ?? null;
}
