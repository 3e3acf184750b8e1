import { readFile } from "node:fs/promises";
import { enrol, SECRET, signIdentity, storageWith } from "./identity.ts";
import { inRepository, startServer } from "./servers.ts";
import { startShop } from "./shops.ts";
import { foundTeams } from "./team.ts";
import { test as base } from "./widget.ts";

const SECRETS = { CLUB_TOKEN: "the-club-token", CLUB_SECRET: "the-club-secret-of-32-characters" };

type Club = Awaited<ReturnType<typeof startClub>>;

/** A business whose tools are on a real MCP server: backend/tests/support/club_server.py. */
async function startClub() {
  const python = inRepository(".venv/bin/python");
  const script = inRepository("backend/tests/support/club_server.py");
  const tools = await startServer(python, [script], SECRETS);
  const settings = await readFile(inRepository("backend/tests/shops/club/club.toml"), "utf8");
  const top = 'name = "Riverside Club"\norigins = ["http://localhost:*"]\n';
  const server = await startShop({
    files: { "deskhand.toml": top + settings.replace("CLUB_URL", tools.url) },
    environment: { ...SECRETS, DESKHAND_IDENTITY_SECRET: SECRET },
  });
  await tools.untilReady("/calls");
  await foundTeams(server);

  return {
    url: server.url,
    behave: (mode: string) => fetch(`${tools.url}/mode/${mode}`, { method: "PUT" }),
    async calls(): Promise<object[]> {
      const calls = (await (await fetch(`${tools.url}/calls`)).json()) as { arguments: object }[];
      return calls.map((call) => call.arguments);
    },
    stop: () => Promise.all([tools.stop(), server.stop()]),
  };
}

/** Each test is signed in to the chat page as a new member. */
export const test = base.extend<{ token: string }, { club: Club }>({
  club: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads dependencies from this pattern.
    async ({}, use) => {
      const club = await startClub();
      await use(club);
      await club.stop();
    },
    { scope: "worker", timeout: 120_000 },
  ],

  shopUrl: async ({ club }, use) => {
    await club.behave("well");
    await use(club.url);
  },

  token: async ({ shopUrl }, use, { testId }) =>
    use(await enrol(shopUrl, signIdentity(testId.slice(-8)))),

  storageState: ({ shopUrl, token }, use) => use(storageWith(shopUrl, token)),
});
