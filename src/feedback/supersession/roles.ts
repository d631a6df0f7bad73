// Tools that fill one role, so that "we moved to Vitest" is known to be about Jest.
import { listOf, termOf } from './vocabulary.ts';

/** On each line, the words for a role and then its tools. An underscore stands for a space. */
const table = `
test runner unit: jest vitest mocha jasmine ava karma
test runner python: pytest unittest nose
test e2e browser: playwright cypress selenium puppeteer webdriverio
package manager dependency install: npm pnpm yarn bun
package manager dependency python: pip poetry uv pipenv conda pdm
build: webpack vite esbuild rollup parcel rspack turbopack
build system: maven gradle bazel cmake meson nx turborepo lerna
format lint style: prettier biome dprint
lint: eslint tslint oxlint
lint format python: black ruff flake8 pylint yapf
database data: postgres postgresql mysql mariadb sqlite mongodb mongo dynamodb cockroachdb oracle cassandra sql_server
orm: prisma drizzle sequelize typeorm knex kysely sqlalchemy hibernate
cache: redis memcached valkey
queue broker message event: rabbitmq kafka sqs nats activemq pulsar pubsub
background job queue: celery sidekiq bullmq resque rq dramatiq huey asynq oban hangfire pg-boss
search engine: elasticsearch opensearch solr meilisearch typesense algolia
warehouse analytics: snowflake bigquery redshift clickhouse databricks
ci pipeline build: jenkins circleci travis github_actions gitlab_ci buildkite teamcity drone woodpecker concourse azure_pipelines
cloud host deploy: aws gcp azure heroku vercel netlify fly.io render railway digitalocean hetzner google_cloud cloudflare_pages github_pages
orchestration container deploy: kubernetes k8s ecs eks gke nomad fargate swarm cloud_run
container: docker podman
infrastructure infra: terraform pulumi cloudformation opentofu cdk
proxy web: nginx apache caddy traefik haproxy envoy
cdn: cloudflare cloudfront fastly akamai
storage object: s3 gcs r2 minio
secret: vault doppler lastpass 1password bitwarden secrets_manager sops
monitoring metric log observability: datadog grafana prometheus new_relic splunk honeycomb cloudwatch loki
error tracking: sentry rollbar bugsnag glitchtip honeybadger raygun
alert paging: pagerduty opsgenie
analytics: mixpanel amplitude posthog plausible google_analytics
issue ticket tracker track bug: jira linear trello asana youtrack github_issues
doc wiki: confluence notion docusaurus mkdocs sphinx
chat: slack discord mattermost
git source host: github gitlab bitbucket gitea
payment billing: stripe paypal braintree adyen paddle
email mail: sendgrid mailgun postmark ses resend mailchimp
auth login sso: auth0 okta keycloak cognito clerk
flag feature: launchdarkly unleash flagsmith
mobile app: react_native flutter ionic xamarin
chart: highcharts echarts recharts d3 chart.js plotly
ui: react vue angular svelte solid preact ember
web framework: express fastify koa hono nestjs django flask fastapi litestar starlette rails sinatra laravel symfony axum actix spring_boot
state management: redux zustand mobx jotai recoil pinia vuex
style css: tailwind sass scss bootstrap emotion styled-components css_modules
http client: axios ky httpx aiohttp
date: moment moment.js dayjs luxon date-fns
validation: zod yup joi valibot
log logger: winston pino bunyan
hash: bcrypt argon2 argon2id scrypt pbkdf2 md5 sha1 sha256
api protocol: rest graphql grpc trpc soap
format: json ini yaml toml xml csv protobuf parquet avro
image format: jpeg jpg png webp avif
compression: gzip zstd brotli lz4 snappy bzip2
registry image: docker_hub ghcr ecr gcr quay artifactory
dns domain registrar: route53 godaddy namecheap porkbun gandi
sms: twilio vonage plivo
language write: javascript typescript python java kotlin golang rust ruby php scala elixir swift c# c++ objective-c
runtime: node node.js nodejs deno
os: ubuntu debian alpine centos fedora rhel
license: mit gpl agpl bsd apache-2.0
indent indentation: tabs spaces`;

export interface Role {
  name: string;
  /** The terms by which a statement may name the role. */
  terms: string[];
  tools: string[];
}

export const roles: Role[] = table
  .trim()
  .split('\n')
  .map((line) => {
    const [name = '', tools = ''] = line.split(':');
    return { name, terms: listOf(name).map(termOf), tools: listOf(tools).map((tool) => tool.replace('_', ' ')) };
  });
const byTool = new Map(roles.flatMap((role) => role.tools.map((tool) => [tool, role] as const)));
const aliases = new Map([
  ['postgresql', 'postgres'],
  ['mongo', 'mongodb'],
  ['k8s', 'kubernetes'],
  ['node.js', 'node'],
  ['nodejs', 'node'],
  ['moment.js', 'moment'],
  ['google cloud', 'gcp'],
]);

/** The tools whose names are not one plain word. */
export const compoundTools = [...byTool.keys()].filter((tool) => /[ -]/.test(tool));

/** Takes a name in lower case, and gives its usual spelling with its role. */
export function toolNamed(name: string): { term: string; role: Role } | undefined {
  const role = byTool.get(name);
  return role && { term: aliases.get(name) ?? name, role };
}
