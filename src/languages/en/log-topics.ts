/** The default categories, each with the words that suggest it for a topic. */
export const CATEGORY_WORDS: Record<string, string> = {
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
