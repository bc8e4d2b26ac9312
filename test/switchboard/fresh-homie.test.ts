import { expect, it } from "vitest";
import { httpClient } from "#test/support/mcp-client.js";
import { installation, servedHouse } from "#test/support/processes.js";

it("seats an agent before Homie starts, serves the routes, and keeps its mail through a kill", async () => {
  const { env } = await servedHouse({ areas: [], entities: [{ entity_id: "light.desk", area: "den" }] });
  const homie = installation(env);
  const { token: seatToken } = JSON.parse(
    (await homie.run("homie", ["seat", "add", "codex", "--json"])).stdout,
  );

  const first = await homie.serve("homie", ["start"]);
  async function rest(path: string, body?: object) {
    const headers = { Authorization: `Bearer ${first.token}` };
    const response = await fetch(
      first.url + path,
      body ? { method: "POST", headers, body: JSON.stringify(body) } : { headers },
    );
    expect(response.status, path).toBe(body ? 201 : 200);
    return JSON.parse(await response.text());
  }
  await rest("/chat/messages", { content: "Hello, @lux", channel: "general" });
  expect((await rest("/inbox/lux")).messages).toMatchObject([{ content: "Hello, @lux", priority: "high" }]);
  const { task } = await rest("/tasks", { title: "Think about dusk", priority: "P1", assignee: "lux" });
  expect((await rest("/tasks/next?agent=lux")).task.id).toBe(task.id);
  await rest("/memory/lux", { content: "Amber suits the den" });
  expect((await rest("/memory/lux/search?q=amber")).results).toHaveLength(1);
  await rest("/chat/messages", { content: "Keep this", to: "codex" });
  first.child.kill("SIGKILL");
  await first.ended;

  const { url } = await homie.serve("homie", ["start"]);
  const codex = await httpClient(`${url}/mcp`, seatToken);
  expect((await codex.call("read_inbox")).data.messages[0]).toMatchObject({
    from: "owner",
    content: "Keep this",
  });
  expect((await codex.call("list_agents")).data.agents.map((seat) => seat.name)).toEqual(
    expect.arrayContaining(["kai", "lux", "melody", "pixel"]),
  );
});
